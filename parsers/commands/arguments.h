#pragma once

#include <vector>

#include "parsers/commands/command.h"

namespace linkdoctor {

// For GNU drivers and linkers, and for nvcc, which follows their style.
std::vector<Argument> read_gnu_arguments(const Strings& words, Tool tool);

// What nvcc hands to cl.exe or to link.exe, if the word can be nothing but an option of theirs. Its
// value span is within the word.
std::optional<Argument> read_option_for_msvc(std::string_view word, bool for_linker);

// For link.exe, lld-link, cl.exe and clang-cl.
std::vector<Argument> read_msvc_arguments(const Strings& words, Tool tool);

}  // namespace linkdoctor
