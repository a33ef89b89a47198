#pragma once

#include "common/strings.h"

namespace linkdoctor {

// Sends trace() to standard error.
void start_verbose_log(const Strings& command = {});

}  // namespace linkdoctor
