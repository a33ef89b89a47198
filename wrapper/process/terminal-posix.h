// A child that writes to a terminal gets a pseudo-terminal in its place, so that colour and
// progress lines stay. Keys still arrive on the real one, and programs assume that the two are the
// same: curses sets its modes on standard output and reads standard input, and a pager reads
// standard error. So modes are copied outwards, and keys inwards when something waits for them
// there.
#pragma once

#include <termios.h>

#include <optional>
#include <string>

#include "wrapper/process/descriptor-posix.h"

namespace linkdoctor {

class PseudoTerminal {
 public:
  // Nothing if `real` is no terminal. Else `ends` become the master and the slave.
  static std::optional<PseudoTerminal> open_for(int real, Pipe& ends);

  void copy_size() const;

  // Only a change is copied, unless a shell has had the terminal while we were stopped.
  void copy_modes(bool was_stopped);

  void pass_on_keys();

 private:
  int real_ = -1;
  int master_ = -1;
  std::string slave_path_;
  termios last_modes_{};
  bool modes_were_changed_ = false;
};

}  // namespace linkdoctor
