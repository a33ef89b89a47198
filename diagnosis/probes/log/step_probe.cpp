#include <unordered_set>
#include "common/paths.h"
#include "diagnosis/probes/log/probes.h"

namespace linkdoctor {
namespace {

void add_symbols(const Step& step, StepFacts& facts) {
  std::unordered_set<std::string_view> seen;
  Strings names;
  bool only_strings = true;
  for (const Diagnostic& message : step.failure.diagnostics) {
    const Symbol* symbol = step.names.symbol(message);
    if (symbol == nullptr || !is_undefined_symbol(message) || !seen.insert(symbol->name).second)
      continue;
    names.push_back(symbol->plain);
    only_strings &= !symbol->string_abi.empty();
  }
  facts.undefined = names.size();
  facts.only_strings = only_strings && !names.empty();
  facts.symbols = std::move(names);
}

StepFacts step_facts(const Step& step) {
  StepFacts facts;
  const Failure& failure = step.failure;
  Strings ids;
  Strings codes;
  Strings text = failure.surroundings;
  text.push_back(failure.command_line.empty() ? join(step.command.argv(), " ")
                                              : failure.command_line);
  for (const Diagnostic& message : failure.diagnostics) {
    add_once(ids, message.id);
    if (!message.code.empty()) add_once(codes, message.code);
    text.push_back(message.text);
    text.insert(text.end(), message.details.begin(), message.details.end());
  }
  facts.platform = step.family;
  facts.messages = std::move(ids);
  facts.codes = std::move(codes);
  facts.text = std::move(text);
  facts.build_system = step.build_system;
  facts.target = step.target;
  facts.output = step.output;
  facts.configuration = failure.configuration;
  add_symbols(step, facts);
  return facts;
}

bool is_projects_library(const LibraryTable& table, const Argument& argument) {
  const bool is_library =
      argument.kind == ArgumentKind::library ||
      (argument.kind == ArgumentKind::input && file_extension(argument.value) == ".a");
  return is_library && table.by_file(argument.value) == nullptr;
}

// Whether an input that has undefined symbols comes after every library of the project's.
bool has_late_origin(const Step& step, const LibraryTable& table) {
  const Command& command = step.command;
  std::unordered_set<std::string> origins;
  for (const Diagnostic& message : step.failure.diagnostics) {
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
    } else if (is_projects_library(table, argument)) {
      has_library = true;
      is_late = false;
    }
  }
  return is_late && !command.has({"-start-group"});
}

CommandFacts command_facts(const Step& step, const LibraryTable& table) {
  const Command& command = step.command;
  if (command.tool == Tool::unknown) return {};
  CommandFacts facts;
  Strings libraries = command.values(ArgumentKind::library);
  for (const std::string& input : command.values(ArgumentKind::input)) {
    if (!is_one_of(file_extension(input), {".o", ".obj", ".res"}))
      libraries.push_back(library_name(input));
  }
  facts.known = true;
  facts.program = program_name(command.program);
  facts.arguments = command.words;
  facts.libraries = std::move(libraries);
  facts.shared = command.makes_shared_library();
  facts.is_static = command.has({"-static"});
  facts.links = command.links();
  facts.compiles = !command.values(ArgumentKind::source).empty();
  facts.origin_too_late = has_late_origin(step, table);
  return facts;
}

}  // namespace

void add_step_probes(const Step& step, const LibraryTable& table, Probes& probes) {
  probes.add([&step](const Diagnostic&) { return step_facts(step); });
  probes.add([&step, &table](const Diagnostic&) { return command_facts(step, table); });
}

}  // namespace linkdoctor
