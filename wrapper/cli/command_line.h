#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "common/strings.h"
#include "wrapper/cli/settings.h"

namespace linkdoctor {

bool is_subcommand(std::string_view word);

// The index of the first word, after the program's name, that is not an option or its value.
// "--" counts as such a word.
size_t end_of_options(const Strings& arguments);

// These take the words after the program's name, and throw InputError for bad usage.

// The options before a wrapped command. Nothing if they asked for help or the version.
std::optional<Settings> parse_wrapper_options(const Strings& words);

// `words` lacks the subcommand's name. Returns the exit status.
int run_subcommand(std::string_view name, const Strings& words);

}  // namespace linkdoctor
