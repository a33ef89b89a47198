// Several searches may each find something for one undefined symbol: a `static` namesake on the
// line, a library off it, a source that nobody builds, an overload. Rules see one answer, as
// definition.state, and this picks it.
#pragma once

#include <optional>

#include "diagnosis/model/definition.h"

namespace linkdoctor {

// The searches for one symbol. Some read many files, so each runs when it is first asked, and once.
class Leads {
 public:
  virtual ~Leads() = default;

  virtual const std::optional<Definition>& on_line() = 0;    // The very symbol, in an input.
  virtual const Definition& off_line() = 0;                  // In another file; else `nowhere`.
  virtual const std::optional<Definition>& near_miss() = 0;  // Something very like it, in an input.
  virtual const std::optional<Definition>& relatives() = 0;  // Its class, or others of its kind.
  virtual std::optional<Definition> near_miss_off_line() = 0;
  virtual std::optional<Definition> spoiled_input() = 0;   // One that cannot be read.
  virtual std::optional<Definition> as_entry_point() = 0;  // Nothing for any other symbol.

  // How well a source of the project's that is not linked matches. Only for its own symbols.
  enum class Source { none, similar, same };
  virtual Source unlinked_source() = 0;

  virtual bool is_own_namesake() = 0;  // The project's to define, though a known library has it.
  virtual bool includes_header_of_off_line() = 0;
  virtual bool is_spoiled_library() = 0;
  virtual bool is_link_complete() = 0;  // Every input could be read.
};

Definition best_definition(Leads& leads);

}  // namespace linkdoctor
