#pragma once

#include "common/named.h"

namespace linkdoctor {

// The tools that a step builds with, whichever system they run on. The family decides how a
// library, a symbol and an option are spelled.
enum class ToolFamily { gnu, mingw, msvc, macos };

// As the fact step.platform has them.
inline NamedValues<ToolFamily> names_of(ToolFamily) {
  using enum ToolFamily;
  static constexpr Named<ToolFamily> names[] = {
      {gnu, "linux"}, {mingw, "mingw"}, {msvc, "msvc"}, {macos, "macos"}};
  return names;
}

inline bool is_windows(ToolFamily family) {
  return family == ToolFamily::msvc || family == ToolFamily::mingw;
}

}  // namespace linkdoctor
