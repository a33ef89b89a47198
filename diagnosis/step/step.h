#pragma once

#include <string>

#include "diagnosis/step/names.h"
#include "diagnosis/step/user_sources.h"
#include "parsers/commands/words.h"

namespace linkdoctor {

// One failed step of a build: its messages, and what it was doing. It reads no file.
struct Step {
  // `command` may be unknown. `folder_system` is the build system that the step's folder shows.
  Step(const Failure& failed, Command ran, const Log& log, const LibraryTable& table,
       std::string_view folder_system = {});
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  Quoting shell() const { return family == ToolFamily::msvc ? Quoting::windows : Quoting::posix; }

  const Failure& failure;
  const Command command;
  const ToolFamily family;
  const std::string build_system;  // As the fact step.build_system has it.
  const std::string target;
  const std::string output;
  const MessageNames names;
  const UserSources user_sources;
};

// As the log shows it. Its tool is unknown if the log does not.
Command logged_command_of(const Failure& failure);

}  // namespace linkdoctor
