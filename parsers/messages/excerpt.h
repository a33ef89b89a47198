#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace linkdoctor {

struct KeptOutput {
  std::string text;
  bool is_thinned = false;  // Messages were left out, and not only lines that are none.
};

// A bounded copy of a running command's output, for a LogReader to read if the command fails.
// Ordinary output is kept whole, and no catalog is loaded. Past the bound it keeps only the lines
// that the built-in catalogs could match, and those around them. It never throws.
class Excerpt {
 public:
  Excerpt();
  ~Excerpt();

  void feed(std::string_view bytes) noexcept;
  KeptOutput take() noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace linkdoctor
