// Makes a command safe to run again: everything that it writes goes to a folder of ours.
#pragma once

#include <optional>
#include <string>

#include "diagnosis/inspection/workspace.h"

namespace linkdoctor {

// Nothing if it has an option that is not known to be harmless, or an output that cannot be moved.
std::optional<Command> redirected(Command command, const std::string& folder,
                                  const Workspace& workspace);

// The command cut down to compiling one of its sources into `object`.
Command compiling_only(const Command& command, const std::string& source,
                       const std::string& object);

// Removes the launchers that would record a trial, and change nothing in its result.
void drop_caches(Command& command);

}  // namespace linkdoctor
