// Tells what the build makes now from what an earlier build, or another configuration, left behind.
#pragma once

#include "diagnosis/inspection/project.h"

namespace linkdoctor {

// Each is about a file that defines the symbol, and is not on the link's line.
bool is_leftover_object(Project& project, const std::string& object, const Symbol& symbol);
bool is_leftover_library(Project& project, const std::string& library, const Symbol& symbol);

// `ar r` adds and replaces members, and never removes one.
bool is_stale_member(Project& project, const LinkInput& archive, std::string_view member);

}  // namespace linkdoctor
