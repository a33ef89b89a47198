// The prose of --help. Boost lays out the options.
#pragma once

#include <string>

#include "wrapper/cli/usage.h"

namespace linkdoctor {

std::string general_help();
std::string subcommand_help(const Mode& subcommand);

}  // namespace linkdoctor
