#include "common/paths.h"
#include "diagnosis/remedy/action_values.h"
#include "diagnosis/remedy/positions.h"
#include "diagnosis/remedy/targets/command.h"

namespace linkdoctor {
namespace {

Strings as_inputs(const Command& command, Strings words) {
  // nvcc refuses a file whose suffix it does not know.
  if (command.tool == Tool::nvcc && words.size() == 1 && contains(words[0], ".so."))
    return linker_words(command, words);
  return words;
}

}  // namespace

Plan CommandTarget::operator()(const LinkLibrary& action) const {
  Strings words = library_words(action.library, context_);
  if (words.empty()) return {};
  // Clang for Windows looks for z.lib on the search path only when it is given -lz.
  for (std::string& word : words) {
    if (is_known_ && command_.tool == Tool::gnu_driver &&
        context_.step.family == ToolFamily::msvc && file_name(word) == word &&
        file_extension(word) == ".lib")
      word = "-l" + std::string(file_stem(word));
  }
  Strings missing = words;
  std::erase_if(missing, [&](const std::string& word) { return has_item(command_.words, word); });
  const bool is_flag = words[0].starts_with('-') && !words[0].starts_with("-l");
  if (is_flag || missing.empty())
    return edit({.added = words}, links_ && !missing.empty() && command_.tool == Tool::gnu_driver);
  // A library that exists only as a shared one goes after -Bdynamic.
  const bool is_in_static_part = end_of_inputs(command_).is_static && context_.machine != nullptr &&
                                 !context_.machine->has_static_library(missing[0]);
  return edit({.added = as_inputs(command_, missing),
               .position = is_in_static_part ? Position::end : Position::after_inputs},
              links_);
}

Plan CommandTarget::operator()(const MoveLibrary& action) const {
  const Library* known = context_.knowledge.libraries().by_id(action.library);
  const Strings moved = spellings_where([&](const Argument& argument) {
    if (!argument.is_library()) return false;
    const std::string spelling = spelling_of(argument, command_);
    return spelling == action.library || spelling == "-l" + action.library ||
           (known != nullptr && known->has_file(spelling));
  });
  return moved.empty() ? Plan() : edit({moved, moved, Position::after_inputs}, links_);
}

Plan CommandTarget::operator()(const GroupLibraries&) const {
  const Strings libraries = spellings_where(std::mem_fn(&Argument::is_library));
  const bool fits = links_ && !libraries.empty() && !command_.has({"-start-group", "-("});
  // nvcc does not keep linker options in their place among the inputs, so it gets them twice.
  if (command_.tool == Tool::nvcc)
    return edit({.added = libraries, .position = Position::after_inputs}, fits);
  return {{ArgumentEdit{{}, linker_words(command_, {"--start-group"}), Position::before_libraries},
           ArgumentEdit{{}, linker_words(command_, {"--end-group"}), Position::after_inputs}},
          fits};
}

Plan CommandTarget::operator()(const AddInput& action) const {
  return edit({.added = {action.file}, .position = Position::after_objects}, links_);
}

// A command that only links does not show how its sources are to be compiled.
Plan CommandTarget::operator()(const AddSource& action) const {
  return edit({.added = {action.file}, .position = Position::after_objects}, links_ && compiles_);
}

Plan CommandTarget::operator()(const ReplaceInput& action) const {
  return edit({{action.input}, as_inputs(command_, {action.with}), Position::in_place}, links_);
}

Plan CommandTarget::operator()(const RemoveInput& action) const {
  return edit({{action.input}, {}, Position::last_mention}, links_);
}

}  // namespace linkdoctor
