// A mangled name may refer back to its own parts, so 300 bytes can demangle to many gigabytes, and
// no demangler takes a limit. These tell beforehand.
#pragma once

#include <string_view>

namespace linkdoctor {

constexpr double largest_expansion = 1'000'000;

bool itanium_name_expands_too_far(std::string_view name);
bool msvc_name_expands_too_far(std::string_view name);

}  // namespace linkdoctor
