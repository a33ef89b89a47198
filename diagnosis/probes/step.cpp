#include "diagnosis/probes/step.h"

#include "common/paths.h"
#include "diagnosis/inspection/cmake_tree.h"
#include "diagnosis/probes/platform.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

// CMake keeps a target's objects in CMakeFiles/<target>.dir.
std::string cmake_target_in(std::string_view path) {
  const std::string slashed = replace_all(path, "\\", "/");
  const size_t folder = slashed.find("CMakeFiles/");
  const size_t end = slashed.find(".dir/", folder);
  if (folder == std::string::npos || end == std::string::npos) return "";
  return std::string(file_name(std::string_view(slashed).substr(0, end)));
}

std::string cmake_target_of(const Command& command) {
  for (const std::string& word : command.argv()) {
    if (std::string target = cmake_target_in(word); !target.empty()) return target;
  }
  return "";
}

// An import that begins with the name of a Win32 function ends there. Short names prove too little.
std::string_view unfused(std::string_view both, const LibraryTable& table) {
  constexpr size_t shortest_name = 6;
  const std::string_view name = without_import_prefix(both);
  for (size_t size = name.size(); name != both && size-- > shortest_name;) {
    if (table.by_win32_function(name.substr(0, size)) != nullptr)
      return both.substr(0, both.size() - name.size() + size);
  }
  return both;
}

}  // namespace

bool is_undefined_symbol(const Diagnostic& message) {
  return is_one_of(message.id, {"undefined-symbol", "undefined-hidden-symbol",
                                "load-undefined-symbol", "device-undefined-symbol"});
}

Step::Step(const Failure& failure, const Situation& situation, const Strings& log_messages)
    : failure_(failure),
      situation_(situation),
      log_messages_(log_messages),
      libraries_(failure.diagnostics.size()) {
  read_command();
  platform_ = platform_of(failure_, command_);
  const Underscore underscore = underscore_of(failure_, command_, platform_);
  symbols_.reserve(failure_.diagnostics.size());
  for (const Diagnostic& message : failure_.diagnostics) {
    std::string_view name = message.field("symbol");
    if (!message.field("fused").empty()) name = unfused(name, knowledge().libraries());
    symbols_.push_back(name.empty() ? nullptr
                                    : std::make_unique<Symbol>(parse_symbol(
                                          name, message.field("mangled"), underscore)));
  }
}

void Step::read_command() {
  const bool is_own = situation_.command != nullptr && situation_.command->tool != Tool::unknown;
  LoggedCommand logged = is_own ? LoggedCommand() : find_logged_command(failure_.command_line);
  if (Inspector* inspector = situation_.inspector; inspector != nullptr && is_own) {
    workspace_ = &inspector->workspace("");
  } else if (inspector != nullptr) {
    const Command* build = situation_.command;
    const std::string start = build != nullptr ? cmake_build_folder(*build) : "";
    const Workspace& top = inspector->workspace(join_path(start, failure_.directory));
    if (const auto kept = logged.argv.empty() ? kept_link_of(failure_, top) : std::nullopt) {
      logged = {find_logged_command(kept->line).argv, kept->directory};
    }
    // `cd x && …` gives the failure its folder too.
    const bool is_known = logged.directory == failure_.directory;
    workspace_ = &inspector->workspace(top.full(is_known ? "" : logged.directory));
  }
  command_ =
      is_own ? *situation_.command
             : parse_command(logged.argv, workspace_ != nullptr ? workspace_->reader() : nullptr);
  for (const LimitReached& limit : command_.limits) {
    if (workspace_ != nullptr) workspace_->budget().record(limit);
  }
}

std::string Step::build_system() const {
  if (!cmake_target_of(command_).empty()) return "cmake";
  const std::string in_folder = workspace_ != nullptr ? workspace_->build_system() : "";
  const Strings& in_log = situation_.log.build_systems;
  // Make and MSBuild may only be doing what a generator wrote for them.
  if (!in_log.empty() && (!is_one_of(in_log.front(), {"make", "msbuild"}) ||
                          !is_one_of(in_folder, {"cmake", "meson"}))) {
    return in_log.front();
  }
  return in_folder.empty() ? "command" : in_folder;
}

std::string Step::target() const {
  std::string target = cmake_target_of(command_);
  return target.empty() ? failure_.target : target;
}

std::string Step::output() const {
  std::string output = command_.output();
  return output.empty() ? failure_.output : output;
}

std::string Step::path_of_source(const std::string& source) const {
  if (source.empty()) return "";
  // A linker names a source as its object does: without its folder.
  const bool is_bare = file_name(source) == source;
  if (is_absolute_path(source) || (workspace_ == nullptr && !is_bare)) {
    const std::string path = normal_path(join_path(failure_.directory, source));
    return is_absolute_path(path) ? path : "";
  }
  if (workspace_ == nullptr) return "";
  if (workspace_->has_file(source)) return normal_path(workspace_->full(source));
  Strings namesakes;
  for (const std::string& path : workspace_->tree().sources) {
    if (path.ends_with("/" + source)) namesakes.push_back(path);
  }
  return namesakes.size() == 1 ? namesakes.front() : "";
}

size_t Step::index_of(const Diagnostic& message) const {
  return static_cast<size_t>(&message - failure_.diagnostics.data());
}

const Symbol* Step::symbol(const Diagnostic& message) const {
  return symbols_[index_of(message)].get();
}

const Library* Step::library(const Diagnostic& message) {
  std::optional<const Library*>& known = libraries_[index_of(message)];
  if (!known) known = look_up_library(message);
  return *known;
}

const Library* Step::look_up_library(const Diagnostic& message) const {
  const LibraryTable& table = knowledge().libraries();
  if (const Symbol* named = symbol(message)) return table.by_symbol(*named, platform_);
  if (const auto header = message.field("header"); !header.empty()) return table.by_header(header);
  if (const auto name = message.field("framework"); !name.empty()) return table.by_framework(name);
  for (const std::string_view key : {"library", "file"}) {
    const std::string_view file = message.field(key);
    if (!file.empty() && !is_one_of(file_extension(file), {".o", ".obj", ".exe", ".pdb"})) {
      return table.by_file(file);
    }
  }
  return nullptr;
}

}  // namespace linkdoctor
