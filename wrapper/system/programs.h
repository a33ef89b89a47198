// Finding programs as a shell does, and telling linkdoctor apart from them.
#pragma once

#include <functional>
#include <string>

#include "common/strings.h"

namespace linkdoctor {

Strings path_directories();

// The path under which this file can be run, or empty. Windows adds a missing ".exe".
std::string as_program(const std::string& path);

// Whether the path leads to this program, or to a copy of it.
bool is_linkdoctor(const std::string& path);

// Whether the path leads to ccache or its like, under whatever name.
bool is_compiler_launcher(const std::string& path);

// The first program of that name that `accept` takes, or empty.
std::string search_program(const std::string& name, const Strings& directories,
                           const std::function<bool(const std::string& path)>& accept);

// What a shell would run for this word. A word with a folder in it is not looked up.
std::string locate_program(const std::string& word);

}  // namespace linkdoctor
