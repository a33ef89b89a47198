// The files that are made from the list in wrapper/cli/usage.h.
#pragma once

#include <string>
#include <string_view>

namespace linkdoctor {

std::string man_page();

// Fills in the @NAMES@ of linkdoctor.bash.in.
std::string bash_completion(std::string_view script);

// The page with a new table between its markers. Throws InputError if it lacks them.
std::string with_option_table(std::string_view page);

}  // namespace linkdoctor
