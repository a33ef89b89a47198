#pragma once

#include "diagnosis/model/plan.h"
#include "parsers/commands/command.h"

namespace linkdoctor {

// Makes a plan's edits to the command that failed, or to what earlier plans have made of it. False,
// with the command as it was, if the plan is not for it, changes nothing, or would hide a fault.
bool apply(const Plan& plan, Command& command);

}  // namespace linkdoctor
