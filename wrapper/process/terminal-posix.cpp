#include "wrapper/process/terminal-posix.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace linkdoctor {
namespace {

constexpr int open_flags = O_RDWR | O_NOCTTY | O_CLOEXEC;

bool are_equal(const termios& a, const termios& b) {
  return a.c_iflag == b.c_iflag && a.c_oflag == b.c_oflag && a.c_lflag == b.c_lflag &&
         std::equal(std::begin(a.c_cc), std::end(a.c_cc), std::begin(b.c_cc));
}

// Linux lets one process at a time read a terminal, so an empty read fails while another waits.
bool has_waiting_reader(const std::string& path) {
  const Descriptor slave(open(path.c_str(), open_flags | O_NONBLOCK));
  char byte = 0;
  return slave && read(slave.get(), &byte, 0) < 0 && errno == EAGAIN;
}

}  // namespace

std::optional<PseudoTerminal> PseudoTerminal::open_for(int real, Pipe& ends) {
  termios modes{};
  if (tcgetattr(real, &modes) != 0) return std::nullopt;
  Descriptor master(posix_openpt(O_RDWR | O_NOCTTY));
  if (!master || grantpt(master.get()) != 0 || unlockpt(master.get()) != 0) return std::nullopt;
  fcntl(master.get(), F_SETFD, FD_CLOEXEC);
  const char* name = ptsname(master.get());
  Descriptor slave(name != nullptr ? open(name, open_flags) : -1);
  if (!slave) return std::nullopt;
  modes.c_oflag &= ~OPOST;  // The real terminal adds the carriage returns.
  tcsetattr(slave.get(), TCSANOW, &modes);

  PseudoTerminal terminal;
  terminal.real_ = real;
  terminal.master_ = master.get();
  terminal.slave_path_ = name;
  tcgetattr(master.get(), &terminal.last_modes_);
  terminal.copy_size();
  ends = {std::move(master), std::move(slave)};
  return terminal;
}

void PseudoTerminal::copy_size() const {
  winsize size{};
  if (ioctl(real_, TIOCGWINSZ, &size) == 0) ioctl(master_, TIOCSWINSZ, &size);
}

void PseudoTerminal::copy_modes(bool was_stopped) {
  termios wanted{};
  termios real{};
  if (tcgetattr(master_, &wanted) != 0) return;
  const bool is_due = !are_equal(wanted, last_modes_) || (was_stopped && modes_were_changed_);
  if (!is_due || tcgetattr(real_, &real) != 0) return;
  last_modes_ = wanted;
  modes_were_changed_ = true;
  wanted.c_oflag = (wanted.c_oflag & ~OPOST) | (real.c_oflag & OPOST);
  wanted.c_cflag = real.c_cflag;
  tcsetattr(real_, TCSANOW, &wanted);
}

void PseudoTerminal::pass_on_keys() {
  // Anything else that is typed is for standard input, or for the shell after us.
  int count = 0;
  const pid_t foreground = tcgetpgrp(real_);
  if (ioctl(real_, FIONREAD, &count) != 0 || count == 0 ||
      (foreground > 0 && foreground != getpgrp()) || !has_waiting_reader(slave_path_))
    return;
  const char* name = ttyname(real_);
  const Descriptor keyboard(name != nullptr ? open(name, open_flags | O_NONBLOCK) : -1);
  char keys[256];
  const ssize_t size = read(keyboard.get(), keys, sizeof keys);
  if (size > 0) write_all(master_, {keys, static_cast<size_t>(size)});
}

}  // namespace linkdoctor
