// A hand-written Makefile cannot be read without running it, but it has to name its files somehow.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "diagnosis/inspection/workspace.h"

namespace linkdoctor {

class Makefiles {
 public:
  Makefiles(const Workspace& workspace, const Strings& paths);

  bool exist() const { return !trim(text_).empty(); }

  // Nothing if there are none, or if they may get their files without naming them.
  std::optional<bool> name(std::string_view word) const;

  // The target of a rule for a library of this name, such as lib/libz.a for z; else empty.
  std::string rule_for_library(std::string_view name) const;

 private:
  std::string text_;
  std::map<std::string, std::string, std::less<>> libraries_;
  bool name_all_files_ = true;
};

}  // namespace linkdoctor
