// The searches for an undefined symbol among a link's own inputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnosis/inspection/project.h"
#include "diagnosis/model/definition.h"

namespace linkdoctor {

// A link with its files read, and what else the searches for a definition share.
struct LinkContext {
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
std::optional<Definition> find_on_line(const Reference& reference, const LinkContext& context);

// Something very like it is.
std::optional<Definition> find_near_miss(const Reference& reference, const LinkContext& context);

// Its class, or others of its kind, are.
std::optional<Definition> find_relatives(const Reference& reference, const LinkContext& context);

Definition defined_by(DefinitionState state, const Mention& mention, const Link& link);

}  // namespace linkdoctor
