// What is wrong with an input as a file, whatever the linker made of it.
#pragma once

#include <string>

#include "diagnosis/inspection/definition.h"

namespace linkdoctor {

struct InputProblem {
  InputFault fault = InputFault::none;
  std::string detail;
};

InputProblem problem_of(const LinkInput& input, const LinkContext& context);

// A file to use in its place; empty if there is none.
std::string replacement_for(const LinkInput& input, const InputProblem& problem,
                            const LinkContext& context);

}  // namespace linkdoctor
