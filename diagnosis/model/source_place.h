#pragma once

#include <string>

namespace linkdoctor {

struct SourcePlace {
  std::string file;
  std::string line;  // Empty if it is not known.

  std::string written() const { return line.empty() ? file : file + ":" + line; }
};

}  // namespace linkdoctor
