// A build's output holds the errors of every command in it. Where a wrapper around one of those
// commands has diagnosed its errors, it claims them, and the wrapper around the build leaves them
// out.
#pragma once

#include "parsers/messages/log.h"

namespace linkdoctor {

// One opaque string for each error and warning.
Strings claims_on(const Log& log);

void drop_claimed(Log& log, const Strings& claims);

}  // namespace linkdoctor
