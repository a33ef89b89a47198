// Looks for the undefined symbols in the files that are not on the line.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "diagnosis/inspection/definition.h"

namespace linkdoctor {

class Elsewhere {
 public:
  // All references are looked for in one pass over the files.
  Elsewhere(const LinkContext& context, std::vector<const Reference*> references);

  // With `is_own`, the symbol is the project's to define, and no installed library may stand in.
  std::optional<Definition> find(const Reference& reference, bool is_own);

 private:
  struct Candidate {
    Offer offer;
    Binary header;
    const LinkInput* twin = nullptr;     // The input that it is another copy or flavour of.
    const LinkInput* part_of = nullptr;  // The shared library that this object went into.
    bool clashes = false;                // It would define something twice.
    bool is_internal = false;
    bool is_left_out = false;          // It belongs in a library of this link, and is not in it.
    const Library* library = nullptr;  // Its entry in the table, if one of the symbols has it too.

    const std::string& path() const { return offer.place->path; }
    bool is_object() const { return header.kind == BinaryKind::object; }
  };

  struct Choice {
    const Candidate* best = nullptr;
    std::vector<const Candidate*> as_good;
  };

  void gather(const std::vector<Place>& places, bool by_reading);
  void add(Offer offer);
  const LinkInput* twin_of(const Candidate& candidate) const;
  void find_library_made_from(Candidate& candidate) const;
  bool is_missing_from(const LinkInput& library, const Candidate& object) const;
  bool clashes(const std::string& object) const;
  bool is_supported(const Candidate& candidate) const;
  bool offers(const Candidate& candidate, const Reference& reference) const;
  bool is_meant(const Candidate& candidate, const Reference& reference, bool is_own) const;
  bool is_rival(const Candidate& other, const Candidate& best, const Reference& reference) const;
  const Choice& choose(const Reference& reference, bool is_own) const;
  Definition describe(const Candidate& candidate, const Reference& reference) const;

  const LinkContext& context_;
  const Link& link_;
  std::vector<const Reference*> references_;
  std::map<const Library*, std::vector<const Reference*>> by_library_;
  std::deque<Candidate> candidates_;
  bool searched_system_ = false;
  mutable std::map<std::vector<const Candidate*>, Choice> choices_;
  std::map<std::pair<const Candidate*, const LinkInput*>, Definition> descriptions_;
};

}  // namespace linkdoctor
