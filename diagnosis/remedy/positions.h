// Where in a command's words a new input goes.
#pragma once

#include "parsers/commands/command.h"

namespace linkdoctor {

struct EndOfInputs {
  size_t word = 0;
  bool is_static = false;  // -Bstatic holds there.
};

// After the last input, but before the objects that close a bare ld command, and outside
// --whole-archive, which would take all of a library in.
EndOfInputs end_of_inputs(const Command& command);

size_t end_of_objects(const Command& command);  // Not counting the C runtime's.
size_t start_of_libraries(const Command& command);

}  // namespace linkdoctor
