// What a line that is no message tells about the build, in any language.
#pragma once

#include <string_view>

#include "common/strings.h"

namespace linkdoctor {

// The compile or link command in a line that echoes one, or nothing.
std::string_view command_in(std::string_view line);
bool only_compiles(std::string_view command);

// Adds the build systems that the line shows.
void note_build_systems(std::string_view line, Strings& systems);

// The one whose files the user edits comes first: CMake before the Make under it.
void sort_build_systems(Strings& systems);

// "app" for any text with CMakeFiles/app.dir in it.
std::string_view cmake_target_in(std::string_view text);

// "Debug" for a path through a folder of that name.
std::string_view configuration_in(std::string_view path);

// From Make's and Ninja's "Entering directory", or a command's "cd x &&".
std::string_view directory_in(std::string_view line);

// The names under which CMake, Autoconf and Meson try things that are allowed to fail.
bool mentions_probe(std::string_view text);

// Says that a probe was of the compiler itself, so that its failure stops the build.
bool says_probe_was_fatal(std::string_view line);

// Says that what follows repeats the errors so far.
bool starts_summary(std::string_view line);

}  // namespace linkdoctor
