#include "wrapper/process/descriptor-posix.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "wrapper/process/process.h"

namespace linkdoctor {

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe make_pipe() {
  int ends[2];
#ifdef __APPLE__
  if (pipe(ends) != 0) return {};
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
  if (pipe2(ends, O_CLOEXEC) != 0) return {};
#endif
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void make_nonblocking(const Descriptor& descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
}

bool wait_until_ready(int descriptor, short events, int milliseconds) {
  pollfd watched{descriptor, events, 0};
  return poll(&watched, 1, milliseconds) != 0;
}

bool has_lost_its_reader(int pipe) {
  // With no event asked for, poll reports only an error or a hang-up.
  pollfd watched{pipe, 0, 0};
  return poll(&watched, 1, 0) > 0;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      wait_until_ready(descriptor, POLLOUT);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::string read_all(int descriptor, size_t limit) {
  std::string bytes;
  char buffer[16384];
  while (bytes.size() < limit) {
    const ssize_t count = read(descriptor, buffer, sizeof buffer);
    if (count > 0) {
      bytes.append(buffer, count);
    } else if (count == 0 || errno != EINTR) {
      break;
    }
  }
  return bytes;
}

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) != -1) continue;
    // Opened the wrong way round, so that using it still fails. It gets the lowest free number.
    open("/dev/null", (stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
  }
}

}  // namespace linkdoctor
