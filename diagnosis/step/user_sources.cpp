#include "diagnosis/step/user_sources.h"

#include "common/pattern.h"
#include "diagnosis/step/names.h"

namespace linkdoctor {
namespace {

bool is_system_header(std::string_view path) {
  static const Pattern system(
      R"((?i)^/usr/(?:local/)?(?:include|lib)|/cuda[^/]*/(?:.*/)?include/|NVIDIA GPU Computing)"
      R"(|Visual Studio|Windows Kits|/include/(?:c\+\+|cccl|thrust|cub|cuda)/|^(?:thrust|cub)/)"
      R"(|-packages/|tmpxft_)");
  return system.found_in(replace_all(path, "\\", "/"));
}

// Instantiation stacks and include chains name the user's file, innermost first.
SourcePlace first_user_file_in(const Strings& details) {
  static const Pattern located(
      R"(at line (\d+) of (.+)$|(?:from |^\s*)([^\s(][^(]*?\.\w{1,4})[(:](\d+)[),:])");
  for (const std::string& line : details) {
    const auto match = located.search(line);
    if (!match) continue;
    const bool is_instantiation = !(*match)[1].empty();
    const std::string_view file = trim((*match)[is_instantiation ? 2 : 3]);
    if (!is_system_header(file) && !contains(file, " from ")) {
      return {std::string(file), std::string((*match)[is_instantiation ? 1 : 4])};
    }
  }
  return {};
}

// The file that the step was compiling, from its command or from what the tools echo.
std::string compiled_file(const Failure& failure, const Command& command) {
  const Strings sources = command.values(ArgumentKind::source);
  if (sources.size() == 1) return sources.front();
  static const Pattern named(R"(^\s*([\w./\\-]+\.(?:cu|c|cc|cpp|cxx))\s*$|"([^"]+\.cu)\")");
  Strings lines = failure.surroundings;
  for (const Diagnostic& message : failure.diagnostics) {
    if (message.role == Role::follow_on) lines.push_back(message.text);
  }
  for (const std::string& line : lines) {
    if (const auto match = named.search(line))
      return std::string((*match)[(*match)[1].empty() ? 2 : 1]);
  }
  return "";
}

}  // namespace

SourcePlace UserSources::nearest(const Diagnostic& message) const {
  const std::string_view source = message.field("source");
  if (!source.empty() && !is_system_header(source)) {
    return {std::string(source), std::string(message.field("source_line"))};
  }
  if (source.empty() && is_undefined_symbol(message)) return {};
  if (SourcePlace place = first_user_file_in(message.details); !place.file.empty()) return place;
  if (!compiled_file_) compiled_file_ = compiled_file(failure_, command_);
  return {*compiled_file_};
}

}  // namespace linkdoctor
