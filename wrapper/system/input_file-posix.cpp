#include "wrapper/system/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "common/input_error.h"
#include "wrapper/process/descriptor-posix.h"

namespace linkdoctor {
namespace {

// Small enough to stay in the processor's cache between the read and the scan.
constexpr size_t chunk_size = 128 * 1024;

// On some processors the kernel copies several times faster into an aligned buffer.
struct alignas(4096) Chunk {
  char bytes[chunk_size];
};

[[noreturn]] void refuse(const std::string& path) {
  const std::string reason = std::strerror(errno);
  throw InputError("cannot read " + (path == "-" ? "standard input" : path) + ": " + reason);
}

}  // namespace

struct InputFile::State {
  std::string path;
  Descriptor file;
  std::unique_ptr<Chunk> buffer{new Chunk};
};

InputFile::InputFile(const std::string& path) : state_(new State{path}) {
  state_->file = Descriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                        : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!state_->file || fstat(state_->file.get(), &status) != 0) refuse(path);
  size_ = S_ISREG(status.st_mode) ? status.st_size : 0;
}

InputFile::~InputFile() = default;

std::string_view InputFile::read() {
  for (;;) {
    const ssize_t count = ::read(state_->file.get(), state_->buffer->bytes, chunk_size);
    if (count >= 0) return {state_->buffer->bytes, static_cast<size_t>(count)};
    if (errno == EAGAIN) {
      wait_until_ready(state_->file.get(), POLLIN);
    } else if (errno != EINTR) {
      refuse(state_->path);
    }
  }
}

}  // namespace linkdoctor
