#pragma once

#include <string>
#include <vector>

#include "diagnosis/model/text.h"

namespace linkdoctor {

// A library that defines a symbol.
struct Provider {
  std::string symbol;  // Readable.
  std::string file;
  std::string link;    // -lz, or a path.
  std::string target;  // Set if it is for another machine or system than the command's.
};

// What `linkdoctor which` found for one name.
struct SymbolSearch {
  std::string query;
  std::vector<Provider> providers;  // Likeliest first.
  std::vector<Text> hints;          // What the table knows, if there are none.
};

}  // namespace linkdoctor
