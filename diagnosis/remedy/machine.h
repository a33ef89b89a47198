#pragma once

#include <optional>
#include <string>

#include "common/strings.h"

namespace linkdoctor {

// A path as a CMakeLists.txt in any folder of the project can name it: by the target that builds
// it, below a variable such as CMAKE_SOURCE_DIR, or else in full.
struct CMakePath {
  std::string variable;
  std::string path;
};

// What a plan may ask of the machine on which a step ran. Paths are as its command has them.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual bool has_program(const std::string& name) const = 0;
  virtual bool has_static_library(const std::string& spelling) const = 0;  // On the search path.
  virtual Strings gpu_targets_of(const std::string& file) const = 0;
  virtual std::optional<CMakePath> in_cmake(const std::string& path) const = 0;  // If it exists.
  virtual std::string find_source(
      const std::string& name) const = 0;  // Empty unless just one fits.
};

}  // namespace linkdoctor
