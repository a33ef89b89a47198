// Looks for a library or object that the linker could not find.
#pragma once

#include <string>

#include "diagnosis/inspection/definition.h"
#include "diagnosis/model/link_facts.h"

namespace linkdoctor {

MissingFacts find_missing_input(std::string_view name, const LinkContext& context);

// A shared library that another one needs, by its exact name.
MissingFacts find_needed_library(std::string_view name, const LinkContext& context);

}  // namespace linkdoctor
