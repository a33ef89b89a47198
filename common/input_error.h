#pragma once

#include <stdexcept>

namespace linkdoctor {

// Input that we refuse. The message names the cause, and the program exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace linkdoctor
