#include "wrapper/system/console.h"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "common/input_error.h"
#include "wrapper/process/descriptor-posix.h"
#include "wrapper/system/environment.h"

namespace linkdoctor {

void write_output(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) {
    throw InputError(std::string("cannot write the output: ") + std::strerror(errno));
  }
}

void write_error(std::string_view text) {
  write_all(STDERR_FILENO, text);
}

void write_error_among_tools(std::string_view text) {
  write_error(text);
}

std::string file_behind(Stream stream) {
  struct stat file {};
  const bool is_named =
      fstat(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO, &file) == 0 &&
      S_ISREG(file.st_mode) && file.st_nlink > 0;
  return is_named ? std::to_string(file.st_dev) + ":" + std::to_string(file.st_ino) : "";
}

std::optional<size_t> terminal_width(Stream stream) {
  winsize size{};
  const int descriptor = stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col;
}

bool shows_color(Stream stream) {
  return terminal_width(stream) && environment_variable("TERM") != "dumb";
}

}  // namespace linkdoctor
