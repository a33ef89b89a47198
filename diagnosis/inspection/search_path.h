// Where a tool looks for libraries, worked out without running it.
#pragma once

#include "diagnosis/inspection/workspace.h"
#include "diagnosis/knowledge/library_table.h"

namespace linkdoctor {

// A variable as the command saw it: `env NAME=value` in front of it wins.
std::string variable_for(const Command& command, const Workspace& workspace,
                         const std::string& name);

// The folders that the command and its variables (LIB, LINK, LIBRARY_PATH) name, in order.
Strings given_directories(const Command& command, const Workspace& workspace);

// The folders that the driver or linker searches by itself.
Strings implicit_directories(const Command& command, ToolFamily family, const Workspace& workspace);

// Installations that a build may or may not know of: CUDA, conda and PyTorch. Each is a folder
// that has lib or include below it.
Strings toolkit_prefixes(const Workspace& workspace);

// The `torch` package's folders, for the interpreter if one is given, else for any on this machine.
Strings torch_packages(const Workspace& workspace, const std::string& interpreter = {});

// The architecture that the command's options or its tool's name ask for; empty if they don't.
std::string requested_architecture(const Command& command);
std::string host_architecture();

}  // namespace linkdoctor
