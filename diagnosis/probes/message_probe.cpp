#include "common/pattern.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

using Place = std::pair<std::string, std::string>;

bool is_system_header(std::string_view path) {
  static const Pattern system(
      R"((?i)^/usr/(?:local/)?(?:include|lib)|/cuda[^/]*/(?:.*/)?include/|NVIDIA GPU Computing)"
      R"(|Visual Studio|Windows Kits|/include/(?:c\+\+|cccl|thrust|cub|cuda)/|^(?:thrust|cub)/)"
      R"(|-packages/|tmpxft_)");
  return system.found_in(replace_all(path, "\\", "/"));
}

// Instantiation stacks and include chains name the user's file, innermost first.
Place first_user_file_in(const Strings& details) {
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
struct CompiledFile {
  explicit CompiledFile(const Step& step) {
    const Strings sources = step.command().values(ArgumentKind::source);
    if (sources.size() == 1) {
      path = sources.front();
      return;
    }
    static const Pattern named(R"(^\s*([\w./\\-]+\.(?:cu|c|cc|cpp|cxx))\s*$|"([^"]+\.cu)\")");
    Strings lines = step.failure().surroundings;
    for (const Diagnostic& message : step.failure().diagnostics) {
      if (message.role == Role::follow_on) lines.push_back(message.text);
    }
    for (const std::string& line : lines) {
      if (const auto match = named.search(line)) {
        path = (*match)[1].empty() ? (*match)[2] : (*match)[1];
        return;
      }
    }
  }
  std::string path;
};

void answer(Step& step, const Diagnostic& message, Answers& answers) {
  answers.set("id", message.id);
  answers.set("code", message.code);
  answers.set("tool", message.tool);
  answers.set("text", message.text);
  answers.set_list("details", message.details);
  answers.set_flag("warning", message.role == Role::warning);
  const auto [file, line] = user_source(step, message);
  answers.set("user_source", line.empty() ? file : file + ":" + line);
}

}  // namespace

Place user_source(Step& step, const Diagnostic& message) {
  const std::string_view source = message.field("source");
  if (!source.empty() && !is_system_header(source)) {
    return {std::string(source), std::string(message.field("source_line"))};
  }
  if (source.empty() && is_undefined_symbol(message)) return {};
  Place place = first_user_file_in(message.details);
  if (place.first.empty()) place.first = step.memo<CompiledFile>().path;
  return place;
}

Probe message_probe() {
  return {"message", split("id code tool text details warning user_source", ' '), answer};
}

}  // namespace linkdoctor
