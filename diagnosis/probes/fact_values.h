#pragma once

#include <string_view>

#include "common/strings.h"

namespace linkdoctor {

// All the values of a fact that has only a few. Empty for any other.
Strings values_of_fact(std::string_view fact);

}  // namespace linkdoctor
