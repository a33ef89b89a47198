// The files behind one step, opened once for all the probes that read them.
#pragma once

#include <map>
#include <optional>

#include "diagnosis/inspection/elsewhere.h"
#include "diagnosis/inspection/ownership.h"
#include "diagnosis/probes/step.h"
#include "parsers/symbols/identifiers.h"

namespace linkdoctor {

class InspectedStep {
 public:
  explicit InspectedStep(Step& step);

  // Null if no file may be read, or if it is not known what was being linked or loaded.
  static InspectedStep* of(Step& step);

  const Evidence& evidence() const { return *evidence_; }
  const Link& link() const { return *link_; }

  // For a message about an undefined symbol.
  const Reference& reference(const Diagnostic& message) const;
  const Definition& definition(const Diagnostic& message);

 private:
  void open_link();
  Definition locate(const Reference& reference);
  Definition locate_off_line(const Reference& reference, bool is_own);
  std::optional<Definition> rivals_of(const Symbol& symbol, const Definition& off_line);
  Definition locate_entry(const Symbol& symbol, const Definition& off_line);
  std::optional<Definition> locate_in_unlinked(const Reference& reference);
  const LinkInput* spoiled_input();  // Null if all can be read.
  BinaryQuery query() const;

  Step& step_;
  NameFilter filter_;
  bool has_device_errors_ = false;
  std::optional<Link> link_;
  std::optional<SymbolIndex> index_;
  std::optional<Places> places_;
  std::optional<Project> project_;
  std::optional<Ownership> ownership_;
  std::optional<Evidence> evidence_;
  std::optional<Elsewhere> elsewhere_;
  std::optional<Link> unlinked_;  // The project's other libraries, read as if they were inputs.
  std::optional<SymbolIndex> unlinked_index_;
  std::optional<const LinkInput*> spoiled_;
  std::map<std::string, Reference> references_;
  std::map<const Reference*, Definition> definitions_;
};

bool is_entry_name(std::string_view name);

}  // namespace linkdoctor
