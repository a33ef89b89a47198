#include "diagnosis/remedy/positions.h"

#include "common/paths.h"

namespace linkdoctor {
namespace {

size_t word_after(const Argument& argument) {
  return argument.spans.back().word + 1;
}

}  // namespace

EndOfInputs end_of_inputs(const Command& command) {
  EndOfInputs end{command.words.size()};
  bool is_static = false;
  bool is_whole = false;
  for (const Argument& argument : command.arguments) {
    if (is_one_of(argument.name, {"-Bstatic", "-Bdynamic"}))
      is_static = argument.name == "-Bstatic";
    const bool closes = is_whole && is_one_of(argument.name, {"-no-whole-archive", "-pop-state"});
    is_whole = argument.name == "-whole-archive" || (is_whole && !closes);
    if (closes ||
        (argument.is_input() && !starts_with_any(file_name(argument.value), {"crtend", "crtn."}))) {
      end = {word_after(argument), is_static};
    }
  }
  return end;
}

size_t end_of_objects(const Command& command) {
  size_t at = 0;
  for (const Argument& argument : command.arguments) {
    const bool is_startup = starts_with_any(file_name(argument.value), {"crt", "Scrt"});
    if (argument.is_input() && !argument.is_library() && !is_startup) at = word_after(argument);
  }
  return at;
}

size_t start_of_libraries(const Command& command) {
  for (const Argument& argument : command.arguments) {
    if (argument.is_library()) return argument.spans.front().word;
  }
  return command.words.size();
}

}  // namespace linkdoctor
