#pragma once

#include <compare>
#include <optional>
#include <string_view>
#include <vector>

namespace linkdoctor {

// The numbers of a release: 3, 4 and 30 for GLIBCXX_3.4.30.
struct Version {
  // From the first digit on, for as long as dots and digits follow. Nothing if there is no digit.
  static std::optional<Version> in(std::string_view text);

  // A bound names only the parts that matter, so 11.8 is neither before nor after 11.
  std::strong_ordering against(const Version& bound) const;

  std::vector<long> parts;
};

}  // namespace linkdoctor
