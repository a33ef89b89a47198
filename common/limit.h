#pragma once

#include <cstdint>
#include <string>

namespace linkdoctor {

// A stated limit that the input went past. The report names it, beside what was found so far.
struct LimitReached {
  std::string name;  // Its wording is "limit-<name>" in rules/text/.
  std::uint64_t value = 0;

  bool operator==(const LimitReached&) const = default;
};

}  // namespace linkdoctor
