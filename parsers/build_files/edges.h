// What is made from what, as the files say that CMake and Meson generate. Those spell every path
// out, so no variable needs expanding.
#pragma once

#include <string_view>
#include <vector>

#include "common/strings.h"

namespace linkdoctor {

struct BuildEdge {
  Strings outputs;
  Strings inputs;
};

struct NinjaFile {
  std::vector<BuildEdge> edges;  // Without phony ones, and with only their explicit inputs.
  Strings included;
};

NinjaFile read_ninja(std::string_view text);

// One of CMake's build.make files.
std::vector<BuildEdge> read_generated_makefile(std::string_view text);

}  // namespace linkdoctor
