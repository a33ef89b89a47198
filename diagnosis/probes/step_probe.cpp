#include <array>
#include <unordered_set>

#include "common/paths.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

void answer_symbols(const Step& step, Answers& answers) {
  std::unordered_set<std::string_view> seen;
  Strings names;
  bool only_strings = true;
  for (const Diagnostic& message : step.failure().diagnostics) {
    const Symbol* symbol = step.symbol(message);
    if (symbol == nullptr || !is_undefined_symbol(message) || !seen.insert(symbol->name).second)
      continue;
    names.push_back(symbol->plain);
    only_strings &= !symbol->string_abi.empty();
  }
  answers.set_number("undefined", names.size());
  answers.set_flag("only_strings", only_strings && !names.empty());
  answers.set_list("symbols", std::move(names));
}

void answer_step(Step& step, const Diagnostic&, Answers& answers) {
  static constexpr std::array<std::string_view, 4> platforms = {"linux", "mingw", "msvc", "macos"};
  const Failure& failure = step.failure();
  Strings ids;
  Strings codes;
  Strings text = failure.surroundings;
  text.push_back(failure.command_line.empty() ? join(step.command().argv(), " ")
                                              : failure.command_line);
  for (const Diagnostic& message : failure.diagnostics) {
    add_once(ids, message.id);
    if (!message.code.empty()) add_once(codes, message.code);
    text.push_back(message.text);
    text.insert(text.end(), message.details.begin(), message.details.end());
  }
  answers.set("platform", platforms.at(static_cast<size_t>(step.platform())));
  answers.set_list("messages", std::move(ids));
  answers.set_list("codes", std::move(codes));
  answers.set_list("text", std::move(text));
  answers.set("build_system", step.build_system());
  answers.set("target", step.target());
  answers.set("output", step.output());
  answers.set("configuration", failure.configuration);
  answer_symbols(step, answers);
}

void answer_log(Step& step, const Diagnostic&, Answers& answers) {
  answers.set_list("messages", step.log_messages());
}

bool is_projects_library(const Step& step, const Argument& argument) {
  const bool is_library =
      argument.kind == ArgumentKind::library ||
      (argument.kind == ArgumentKind::input && file_extension(argument.value) == ".a");
  return is_library && step.knowledge().libraries().by_file(argument.value) == nullptr;
}

// Whether an input that has undefined symbols comes after every library of the project's.
bool has_late_origin(const Step& step) {
  const Command& command = step.command();
  std::unordered_set<std::string> origins;
  for (const Diagnostic& message : step.failure().diagnostics) {
    if (!is_undefined_symbol(message) || !is_one_of(message.tool, {"ld", "gold"})) continue;
    origins.insert(library_name(message.field("origin")));
    origins.insert(std::string(file_name(message.field("source"))));
  }
  origins.erase("");
  bool has_library = false;
  bool is_late = false;
  for (const Argument& argument : command.arguments) {
    if (argument.kind == ArgumentKind::output) continue;
    if (origins.contains(library_name(argument.value))) {
      is_late |= has_library;
    } else if (is_projects_library(step, argument)) {
      has_library = true;
      is_late = false;
    }
  }
  return is_late && !command.has({"-start-group"});
}

void answer_command(Step& step, const Diagnostic&, Answers& answers) {
  const Command& command = step.command();
  if (command.tool == Tool::unknown) return;
  Strings libraries = command.values(ArgumentKind::library);
  for (const std::string& input : command.values(ArgumentKind::input)) {
    if (!is_one_of(file_extension(input), {".o", ".obj", ".res"}))
      libraries.push_back(library_name(input));
  }
  answers.set_flag("known", true);
  answers.set("program", program_name(command.program));
  answers.set_list("arguments", command.words);
  answers.set_list("libraries", std::move(libraries));
  answers.set_flag("shared", command.makes_shared_library());
  answers.set_flag("static", command.has({"-static"}));
  answers.set_flag("links", command.links());
  answers.set_flag("compiles", !command.values(ArgumentKind::source).empty());
  answers.set_flag("origin_too_late", has_late_origin(step));
}

}  // namespace

Probe step_probe() {
  return {"step",
          split("messages codes symbols undefined only_strings text platform build_system target "
                "output configuration",
                ' '),
          answer_step, Cost::message, true};
}

Probe log_probe() {
  return {"log", {"messages"}, answer_log, Cost::message, true};
}

Probe command_probe() {
  return {
      "command",
      split("known program arguments libraries shared static links compiles origin_too_late", ' '),
      answer_command, Cost::message, true};
}

}  // namespace linkdoctor
