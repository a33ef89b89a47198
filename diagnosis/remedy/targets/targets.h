// The things that a fix can change. Each turns an action into changes, or declines.
#pragma once

#include <optional>

#include "diagnosis/model/action.h"
#include "diagnosis/model/plan.h"
#include "diagnosis/remedy/context.h"

namespace linkdoctor {

// The step's command, or the one that the action is for if that is another.
Plan command_plan(const Action& action, const Context& context);

// Lines for the step's build file, or for a source.
std::optional<Change> file_change(const Action& action, const Context& context);

// A command to run, or a variable to set.
std::optional<Change> shell_change(const Action& action, const Context& context);

}  // namespace linkdoctor
