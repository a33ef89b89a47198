// The build system's own account of what it builds. A file on disk proves only that something once
// made it: an object stays when its source is renamed or dropped.
#pragma once

#include <string>
#include <unordered_map>

#include "diagnosis/inspection/workspace.h"
#include "parsers/build_files/edges.h"

namespace linkdoctor {

// All paths are full and normal.
class BuildGraph {
 public:
  explicit BuildGraph(const Workspace& workspace);

  // Whether there is a tree of CMake's or Meson's. If not, all that follows is empty.
  bool is_known() const { return !inputs_.empty(); }
  const std::string& top() const { return top_; }

  bool makes(const std::string& file) const { return inputs_.contains(file); }
  const Strings& inputs_of(const std::string& file) const;

  // The programs and libraries that a source is compiled into.
  Strings products_of(const std::string& source) const;

  // Whether an object goes into some program, and into no library.
  bool is_only_for_programs(const std::string& object) const;

  // The library that it makes under a name such as z; else empty.
  std::string library_named(std::string_view name) const;

  // CMake's name for the target that makes a program or library.
  std::string target_of(const std::string& product) const;

 private:
  void add(const std::vector<BuildEdge>& edges);

  std::string top_;
  std::unordered_map<std::string, Strings> inputs_;
  std::unordered_map<std::string, Strings> users_;
};

}  // namespace linkdoctor
