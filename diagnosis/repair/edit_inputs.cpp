#include "common/paths.h"
#include "diagnosis/engine/snippets.h"
#include "diagnosis/inspection/link.h"
#include "diagnosis/inspection/project_tree.h"
#include "diagnosis/probes/platform.h"
#include "diagnosis/repair/edit.h"
#include "parsers/commands/rewrite.h"

namespace linkdoctor {
namespace {

bool is_input(const Argument& argument) {
  return argument.kind == ArgumentKind::input || argument.kind == ArgumentKind::library ||
         argument.kind == ArgumentKind::source;
}

bool is_library(const Argument& argument) {
  return argument.kind == ArgumentKind::library ||
         (argument.kind == ArgumentKind::input && !is_object_name(argument.value));
}

std::string spelling_of(const Argument& argument, const Command& command) {
  if (argument.kind != ArgumentKind::library) return argument.value;
  if (!command.is_msvc()) return "-l" + argument.value;
  return file_extension(argument.value) == ".lib" ? argument.value : argument.value + ".lib";
}

size_t word_after(const Argument& argument) {
  return argument.spans.back().word + 1;
}

struct Position {
  size_t word = 0;
  bool is_static = false;
};

// After the last input, but before the objects that close a bare ld command, and outside
// --whole-archive, which would take all of a library in.
Position end_of_inputs(const Command& command) {
  Position end{command.words.size()};
  bool is_static = false;
  bool is_whole = false;
  for (const Argument& argument : command.arguments) {
    if (is_one_of(argument.name, {"-Bstatic", "-Bdynamic"}))
      is_static = argument.name == "-Bstatic";
    const bool closes = is_whole && is_one_of(argument.name, {"-no-whole-archive", "-pop-state"});
    is_whole = argument.name == "-whole-archive" || (is_whole && !closes);
    if (closes ||
        (is_input(argument) && !starts_with_any(file_name(argument.value), {"crtend", "crtn."}))) {
      end = {word_after(argument), is_static};
    }
  }
  return end;
}

// nvcc refuses a file whose suffix it does not know.
Strings as_inputs(const Command& command, const Strings& words) {
  const bool is_versioned = words.size() == 1 && contains(words[0], ".so.");
  return command.tool == Tool::nvcc && is_versioned ? linker_words(command, words) : words;
}

bool link_library(const Edit& edit, Command& command) {
  const Platform platform = platform_of(command);
  Strings words = library_words(edit.argument("library"), edit.table, platform);
  std::erase_if(words, [&](const std::string& word) { return has_item(command.words, word); });
  if (words.empty()) return false;
  if (words[0].starts_with('-') && !words[0].starts_with("-l")) {
    if (command.tool != Tool::gnu_driver) return false;
    append_options(command, words);
    return true;
  }
  Position end = end_of_inputs(command);
  if (end.is_static && Link(edit.workspace, command, platform, {.symbols = false})
                           .candidates_for(words[0], true)
                           .empty()) {
    end.word = command.words.size();
  }
  insert_words(command, end.word, as_inputs(command, words));
  return true;
}

bool add_object(const std::string& file, Command& command) {
  size_t at = 0;
  for (const Argument& argument : command.arguments) {
    const bool is_startup = starts_with_any(file_name(argument.value), {"crt", "Scrt"});
    if (is_input(argument) && !is_library(argument) && !is_startup) at = word_after(argument);
  }
  insert_words(command, at, {file});
  return true;
}

std::optional<size_t> last_spelled(const Command& command, std::string_view spelling) {
  for (size_t i = command.arguments.size(); i-- > 0;) {
    if (is_input(command.arguments[i]) && spelling_of(command.arguments[i], command) == spelling)
      return i;
  }
  return std::nullopt;
}

bool replace_input(const Edit& edit, Command& command) {
  const std::string& with = edit.argument("with");
  if (with == edit.argument("input")) return false;
  bool replaced = false;
  while (const auto argument = last_spelled(command, edit.argument("input"))) {
    replace_argument(command, *argument, as_inputs(command, {with}));
    replaced = true;
  }
  return replaced;
}

bool move_library(const Edit& edit, Command& command) {
  const std::string& name = edit.argument("library");
  const Library* known = edit.table.by_id(name);
  Strings moved;
  for (size_t i = 0; i < command.arguments.size();) {
    const Argument& argument = command.arguments[i];
    const std::string spelling = spelling_of(argument, command);
    if (is_library(argument) && (spelling == name || spelling == "-l" + name ||
                                 (known != nullptr && known->has_file(spelling)))) {
      add_once(moved, spelling);
      replace_argument(command, i, {});
    } else {
      ++i;
    }
  }
  insert_words(command, end_of_inputs(command).word, moved);
  return !moved.empty();
}

bool group_libraries(Command& command) {
  const auto first = std::find_if(command.arguments.begin(), command.arguments.end(), is_library);
  if (first == command.arguments.end() || command.has({"-start-group", "-("})) return false;
  const size_t start = first->spans.front().word;
  // nvcc does not keep linker options in their place among the inputs, so it gets them twice.
  if (command.tool == Tool::nvcc) {
    Strings again;
    for (const Argument& argument : command.arguments) {
      if (is_library(argument)) again.push_back(spelling_of(argument, command));
    }
    insert_words(command, end_of_inputs(command).word, again);
    return true;
  }
  insert_words(command, end_of_inputs(command).word, linker_words(command, {"--end-group"}));
  insert_words(command, start, linker_words(command, {"--start-group"}));
  return true;
}

}  // namespace

bool edit_inputs(const Edit& edit, Command& command) {
  const std::string& name = edit.action.name;
  if (!command.links()) return false;
  if (name == "link-library") return link_library(edit, command);
  if (name == "add-input") return add_object(edit.argument("file"), command);
  if (name == "replace-input") return replace_input(edit, command);
  if (name == "move-library") return move_library(edit, command);
  if (name == "group-libraries") return group_libraries(command);
  // A command that only links does not show how its sources are to be compiled.
  if (name == "add-source")
    return !command.values(ArgumentKind::source).empty() &&
           add_object(edit.argument("file"), command);
  const auto argument =
      name == "remove-input" ? last_spelled(command, edit.argument("input")) : std::nullopt;
  if (argument) replace_argument(command, *argument, {});
  return argument.has_value();
}

}  // namespace linkdoctor
