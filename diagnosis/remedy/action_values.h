#pragma once

#include <map>
#include <string>

#include "diagnosis/model/action.h"
#include "diagnosis/remedy/context.h"

namespace linkdoctor {

// What the templates of rules/tables/actions.toml can name: an action's arguments, the other
// spellings of them, and the keys of the library that it is about.
using ActionValues = std::map<std::string, Strings, std::less<>>;
ActionValues values_of(const Action& action, const Context& context);

// What the `library` of an action stands for on a command line: a table id, a name or a path.
Strings library_words(std::string_view library, const Context& context);

std::string msvc_standard_option(const std::string& standard);

}  // namespace linkdoctor
