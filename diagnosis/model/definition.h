#pragma once

#include <optional>
#include <string>

#include "diagnosis/model/states.h"
#include "parsers/symbols/difference.h"

namespace linkdoctor {

struct Library;

// What a search for an undefined symbol found. Files are named as the user should see them.
struct Definition {
  DefinitionState state = DefinitionState::none;
  std::string file;         // Where the definition is.
  std::string input;        // The input on the line that is at fault, as the command spells it.
  std::string input_file;   // And its file.
  std::string link;         // How to put the right file on the command.
  std::string replacement;  // That file.
  std::string target;       // What the definition was built for.
  std::optional<Difference> difference;
  std::string convention;
  const Library* library = nullptr;  // The table's entry for `file`.
  Strings alternatives;  // The signatures or template arguments that do exist, or the rivals.
};

}  // namespace linkdoctor
