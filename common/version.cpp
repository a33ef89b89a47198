#include "common/version.h"

#include "common/strings.h"

namespace linkdoctor {

std::optional<Version> Version::in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  Version version;
  for (const std::string& part : split(text.substr(0, text.find_first_not_of("0123456789.")), '.'))
    version.parts.push_back(to_number(part).value_or(0));
  return version.parts.empty() ? std::nullopt : std::optional(version);
}

std::strong_ordering Version::against(const Version& bound) const {
  std::vector<long> own = parts;
  own.resize(bound.parts.size());
  return own <=> bound.parts;
}

}  // namespace linkdoctor
