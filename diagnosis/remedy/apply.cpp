#include "diagnosis/remedy/apply.h"

#include "diagnosis/remedy/gpu_targets.h"
#include "diagnosis/remedy/positions.h"
#include "parsers/commands/rewrite.h"

namespace linkdoctor {
namespace {

// These make a link succeed by hiding its fault. No rule may add one, not even a user's.
bool silences(const std::string& word) {
  const std::string lower = to_lower(word);
  const auto parts = {"unresolved-symbols",
                      "warn-unresolved",
                      "allow-multiple-def",
                      "muldefs",
                      "noinhibit",
                      "allow-shlib-undef",
                      "defsym",
                      "dynamic_lookup",
                      "allow-unsupported-compiler"};
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return contains(lower, part); }) ||
         lower.ends_with("undefs") ||
         (starts_with_any(lower, {"/", "-"}) &&
          (lower.substr(1) == "force" ||
           starts_with_any(lower.substr(1), {"force:", "nodefaultlib:", "alternatename"})));
}

// From the end, so that the arguments still to be looked at keep their numbers.
void replace_each(Command& command, const std::string& spelling, const Strings& words,
                  bool only_last) {
  for (size_t i = command.arguments.size(); i-- > 0;) {
    if (i >= command.arguments.size() || spelling_of(command.arguments[i], command) != spelling)
      continue;
    replace_argument(command, i, words);
    if (only_last) return;
  }
}

void apply_edit(const ArgumentEdit& edit, Command& command) {
  const bool is_last = edit.position == Position::last_mention;
  for (size_t i = edit.removed.size(); i-- > 0;) {
    const bool is_replaced = i == 0 && (is_last || edit.position == Position::in_place);
    replace_each(command, edit.removed[i], is_replaced ? edit.added : Strings(), is_last);
  }
  switch (edit.position) {
    case Position::options:
      return append_options(command, edit.added);
    case Position::linker_options:
      return append_linker_options(command, edit.added);
    case Position::after_objects:
      return insert_words(command, end_of_objects(command), edit.added);
    case Position::before_libraries:
      return insert_words(command, start_of_libraries(command), edit.added);
    case Position::after_inputs:
      return insert_words(command, end_of_inputs(command).word, edit.added);
    case Position::end:
      return insert_words(command, command.words.size(), edit.added);
    case Position::in_place:
    case Position::last_mention:
      return;
  }
}

// nvcc passes on what it does not know only when it is told to.
Strings words_for_nvcc(const Command& command) {
  Strings words;
  for (const Argument& argument : command.arguments) {
    Strings tokens = tokens_of(argument, command);
    const bool is_for_host =
        (argument.kind == ArgumentKind::harmless || argument.kind == ArgumentKind::unknown) &&
        !is_one_of(argument.name, {"-shared", "-g", "-O", "-std", "-D"});
    if (argument.for_linker || is_for_host)
      tokens = {argument.for_linker ? "-Xlinker" : "-Xcompiler", join(tokens, ",")};
    words.insert(words.end(), tokens.begin(), tokens.end());
  }
  return words;
}

void apply_edit(const DriverEdit& edit, Command& command) {
  const Tool tool = tool_of(edit.program);
  if (tool == Tool::nvcc && command.tool != Tool::nvcc) command.words = words_for_nvcc(command);
  command.program = edit.program;
  command.tool = tool;
  parse_arguments(command);
}

}  // namespace

bool apply(const Plan& plan, Command& command) {
  if (!plan.is_for_failed_command) return false;
  Command edited = command;
  for (const Change& change : plan.changes) {
    if (const auto* arguments = std::get_if<ArgumentEdit>(&change)) apply_edit(*arguments, edited);
    if (const auto* target = std::get_if<GpuTargetEdit>(&change)) set_gpu_target(*target, edited);
    if (const auto* driver = std::get_if<DriverEdit>(&change)) apply_edit(*driver, edited);
  }
  const auto silencers = [](const Command& each) {
    return std::count_if(each.words.begin(), each.words.end(), silences);
  };
  if (silencers(edited) > silencers(command) ||
      (edited.words == command.words && edited.program == command.program)) {
    return false;
  }
  command = std::move(edited);
  return true;
}

}  // namespace linkdoctor
