// This process and its surroundings, in UTF-8.
#pragma once

#include <string>

#include "common/strings.h"

namespace linkdoctor {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif
constexpr char path_list_separator = on_windows ? ';' : ':';

Strings own_arguments(int argc, char** argv);
std::string own_program();  // Its real path.

std::string environment_variable(const std::string& name);  // Empty if unset.
Strings environment_entries();                              // Each is NAME=value.
std::string system_language();                              // As "ko_KR.UTF-8" or "zh-CN".

long own_process_id();
bool process_is_running(long id);

// The program that started us, then its arguments. Empty where the system does not tell.
Strings parent_command();

}  // namespace linkdoctor
