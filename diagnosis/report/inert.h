#pragma once

#include <string>
#include <string_view>

namespace linkdoctor {

// One line with nothing that a terminal, a CI runner or MSBuild would act on: control characters
// are spelled out, workflow commands are broken, and "error:" loses its colon.
std::string inert(std::string_view text);

}  // namespace linkdoctor
