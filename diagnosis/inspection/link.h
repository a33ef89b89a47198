// A link as the linker would see it: its inputs in order, found on disk and read.
#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "diagnosis/inspection/workspace.h"
#include "diagnosis/knowledge/library_table.h"

namespace linkdoctor {

struct LinkInput {
  std::string spelling;  // As the command has it: "-lz", "z.lib" or a path.
  std::string path;      // Full; empty if the linker would not find it.
  std::string
      requested_by;    // The input whose /DEFAULTLIB or script names it, if the command doesn't.
  std::string source;  // If the command compiles it first.
  bool static_only = false;  // After -static or -Bstatic.
  Binary binary;             // With only the symbols that were asked for.

  bool is_object() const { return binary.kind == BinaryKind::object; }
  bool is_archive() const {
    return binary.kind == BinaryKind::archive || binary.kind == BinaryKind::thin_archive;
  }
  bool is_shared() const {
    return binary.kind == BinaryKind::shared_library || binary.kind == BinaryKind::import_library;
  }
};

// A file's global names, all of them.
struct Contents {
  std::unordered_set<std::string> defined;  // Strong definitions that it offers.
  std::unordered_set<std::string> weak;
  std::unordered_set<std::string> needed;
};

class Link {
 public:
  Link(Workspace& workspace, const Command& command, ToolFamily family, const BinaryQuery& query);

  // Modules that the loader has put together: `paths` are full, and the first is the one asked for.
  Link(Workspace& workspace, const Strings& paths, const BinaryQuery& query);

  Workspace& workspace() const { return workspace_; }
  const Command& command() const { return command_; }
  ToolFamily family() const { return family_; }
  const std::vector<LinkInput>& inputs() const { return inputs_; }
  const Strings& given() const { return given_; }        // Folders that the command names.
  const Strings& implicit() const { return implicit_; }  // Folders that the tool knows.
  const std::string& architecture() const { return architecture_; }
  bool is_load() const { return is_load_; }

  // Whether every input could be read, so that what none of them defines is really missing.
  bool is_complete() const { return is_complete_; }

  bool fits(const Module& module) const;  // Its architecture and object format are this link's.
  bool fits(const Binary& binary) const;

  // The input that a tool's message names, in any of its spellings. Null if there is none.
  const LinkInput* find(std::string_view name) const;
  bool has_file(const std::string& path) const;

  // The files that -lname or name.lib could mean, in the linker's order.
  Strings candidates_for(std::string_view spelling, bool static_only) const;

  // How to put the file on this command: by name if the search would find it, else by path.
  std::string spelling_for(const std::string& path) const;

  std::string shown(const LinkInput& input) const;
  const Contents& contents(const std::string& path) const;

 private:
  void add(LinkInput input, const BinaryQuery& query, size_t depth);
  bool add_objects_meant_by(const std::string& spelling, const BinaryQuery& query);
  void add_default_libraries(const BinaryQuery& query);
  void settle_architecture();
  std::string resolve(std::string_view spelling, bool static_only) const;

  Workspace& workspace_;
  Command command_;
  ToolFamily family_ = ToolFamily::gnu;
  Strings given_;
  Strings implicit_;
  std::string architecture_;
  ObjectFormat format_ = ObjectFormat::none;
  bool is_load_ = false;
  bool is_complete_ = true;
  std::vector<LinkInput> inputs_;
  std::unordered_set<std::string> identities_;
  mutable std::map<std::string, Contents> contents_;
};

// "x86-64 ELF"
std::string describe_target(const Module& module);

// Whether another file's reference can bind to it.
bool is_offered(const BinarySymbol& symbol, BinaryKind kind);

}  // namespace linkdoctor
