// What a command line's words say about who is calling us.
#pragma once

#include <string>
#include <string_view>

#include "common/strings.h"

namespace linkdoctor {

// The tool that we stand in for when run by this path: "link" for linkdoctor-link.exe, "ld" for a
// link named ld. Empty for linkdoctor itself.
std::string stand_in_name(std::string_view path);

// Whether this word opens a command line for link.exe, as with CMAKE_LINKER=linkdoctor.
bool is_msvc_linker_argument(std::string_view word);

// Whether a build system ran this only to see if it works.
bool is_configure_probe(const Strings& argv, std::string_view directory);

// "aarch64-linux-gnu" for aarch64-linux-gnu-g++-12 or clang --target=aarch64-linux-gnu; or empty.
std::string target_of_driver(const Strings& argv);

}  // namespace linkdoctor
