#pragma once

#include <string_view>

namespace linkdoctor {

// Matches the whole text against *, ? and [a-z]. Unlike a Pattern, it needs no compiling.
bool glob_matches(std::string_view glob, std::string_view text);

// How many characters the glob fixes. Of two that match, the more specific one is the better.
size_t glob_specificity(std::string_view glob);

}  // namespace linkdoctor
