#pragma once

#include <map>
#include <optional>

#include "diagnosis/inspection/elsewhere.h"
#include "diagnosis/inspection/ownership.h"
#include "diagnosis/probes/link/opened_link.h"

namespace linkdoctor {

// Runs the searches for a link's undefined symbols, as engine/ranking/definitions.cpp asks for
// them. What one symbol's search has read serves the next.
class Definitions {
 public:
  explicit Definitions(const OpenedLink& opened);

  const Definition& of(const Diagnostic& message);  // For a message that names a symbol.

 private:
  class SymbolLeads;

  Elsewhere& elsewhere();
  const LinkInput* spoiled_input();  // Null if all can be read.
  LinkContext unlinked_libraries();

  const OpenedLink& opened_;
  const LinkContext& context_;
  Ownership ownership_;
  std::optional<Elsewhere> elsewhere_;
  std::optional<Link> unlinked_;  // The project's other libraries, read as if they were inputs.
  std::optional<SymbolIndex> unlinked_index_;
  std::optional<const LinkInput*> spoiled_;
  std::map<const Reference*, Definition> found_;
};

}  // namespace linkdoctor
