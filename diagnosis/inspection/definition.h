// Where an undefined symbol is defined, and why the linker did not use that definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnosis/inspection/project.h"

namespace linkdoctor {

// docs/writing-rules.md lists the states. Files are named as the user should see them.
struct Definition {
  std::string state;
  std::string file;         // Where the definition is.
  std::string input;        // The input on the line that is at fault, as the command spells it.
  std::string input_file;   // And its file.
  std::string link;         // How to put the right file on the command.
  std::string replacement;  // That file.
  std::string target;       // What the definition was built for.
  std::string difference;
  std::string convention;
  const Library* library = nullptr;  // The table's entry for `file`.
  Strings alternatives;  // The signatures or template arguments that do exist, or the rivals.
};

// What the searches share.
struct Evidence {
  const Link& link;
  const SymbolIndex& index;
  Places& places;
  Project& project;
  const LibraryTable& table;
  bool order_matters = false;  // GNU ld and gold search each library once.
  bool reads_gcc_lto = true;
  bool reads_bitcode = true;

  bool is_cycle(const LinkInput& provider, const LinkInput& user) const;
  mutable std::map<std::pair<const LinkInput*, const LinkInput*>, bool> cycles;
};

// The very symbol is in one of the inputs.
std::optional<Definition> find_on_line(const Reference& reference, const Evidence& evidence);

// Something very like it is.
std::optional<Definition> find_near_miss(const Reference& reference, const Evidence& evidence);

// Its class, or others of its kind, are.
std::optional<Definition> find_relatives(const Reference& reference, const Evidence& evidence);

Definition defined_by(std::string state, const Mention& mention, const Link& link);

}  // namespace linkdoctor
