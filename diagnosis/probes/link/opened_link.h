// The files behind one step, opened once for all the probes that read them. Only the symbols that
// the step's errors name are kept, so a link of any size takes little memory.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "diagnosis/inspection/definition.h"
#include "diagnosis/step/step.h"
#include "parsers/symbols/identifiers.h"

namespace linkdoctor {

// A step, and where it ran on this machine.
struct StepOnDisk {
  const Step& step;
  Workspace& workspace;
  const LibraryTable& table;
  const Command* wrapped = nullptr;  // Our child: the step itself, or a build that ran it.

  bool is_wrapped() const { return wrapped != nullptr && wrapped->tool != Tool::unknown; }
};

class OpenedLink {
 public:
  // Null if it is not known what was being linked or loaded, or its files are gone.
  static std::unique_ptr<OpenedLink> open(const StepOnDisk& place);

  explicit OpenedLink(const Step& step);
  OpenedLink(const OpenedLink&) = delete;
  OpenedLink& operator=(const OpenedLink&) = delete;

  const LinkContext& context() const { return *context_; }
  const Link& link() const { return *link_; }
  BinaryQuery query() const;

  // For a message that names a symbol.
  const Reference& reference(const Diagnostic& message) const;
  std::vector<const Reference*> references() const;

 private:
  bool read_inputs(const StepOnDisk& place);
  void make_context(const LibraryTable& table);
  void trace_references();

  const Step& step_;
  NameFilter filter_;
  bool has_device_errors_ = false;
  std::optional<Link> link_;
  std::optional<SymbolIndex> index_;
  std::optional<Places> places_;
  std::optional<Project> project_;
  std::optional<LinkContext> context_;
  std::map<std::string, Reference> references_;
};

bool is_entry_name(std::string_view name);

}  // namespace linkdoctor
