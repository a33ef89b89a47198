// What people say about a file by where they put it and what they call it.
#pragma once

#include <string_view>

#include "diagnosis/knowledge/library_table.h"

namespace linkdoctor {

// Each takes a path from the project's top, and looks at whole words: "latest" is no test.
bool is_beside_product(std::string_view path);  // A test, a fake, an example or a benchmark.
bool is_for_tests(std::string_view path);       // Only the first two of those.
bool is_set_aside(std::string_view path);       // An internal part, or an old copy.
bool is_installed_copy(std::string_view path);
bool is_fallback(std::string_view path);  // For systems whose C library lacks a function.
bool is_for_another_system(std::string_view path, ToolFamily family);

// "debug" for debug/util.o; empty if no folder is named after a configuration.
std::string configuration_named_by(std::string_view path);

// The same for all builds of one library: libz.a, libz_pic.a and zd.lib.
bool are_builds_of_one_library(std::string_view a, std::string_view b);

}  // namespace linkdoctor
