#include "wrapper/process/destination-posix.h"

#include <fcntl.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace linkdoctor {
namespace {

bool is_same(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool is_at(const char* path, const struct stat& file) {
  struct stat named {};
  return stat(path, &named) == 0 && is_same(named, file);
}

// As with -o /dev/stdout, where an assembler or linker seeks in it.
bool is_named_as_output(const struct stat& file, const std::vector<std::string>& argv) {
  for (size_t i = 1; i < argv.size(); ++i) {
    if (argv[i - 1] != "-o" && !argv[i].starts_with("-o")) continue;
    const std::string path = argv[i].substr(argv[i - 1] == "-o" ? 0 : 2);
    if (path != "/dev/null" && is_at(path.c_str(), file)) return true;
  }
  return false;
}

bool has_size_limit() {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

bool appends(int stream) {
  return (fcntl(stream, F_GETFL) & O_APPEND) != 0;
}

// Reading such a file back would mix in the errors of the jobs that run beside ours. Make puts its
// own streams, which its jobs inherit, into append mode.
bool is_shared_log(int stream, const Launch& launch) {
  return (launch.is_build_tool && are_same_file(stream, STDERR_FILENO)) ||
         (appends(stream) && std::getenv("MAKELEVEL") != nullptr);
}

std::string path_of(int stream) {
#ifdef __APPLE__
  char path[MAXPATHLEN];
  return fcntl(stream, F_GETPATH, path) == 0 ? path : "";
#else
  return "/proc/self/fd/" + std::to_string(stream);
#endif
}

}  // namespace

bool are_same_file(int a, int b) {
  struct stat first {};
  struct stat second {};
  return fstat(a, &first) == 0 && fstat(b, &second) == 0 && is_same(first, second);
}

bool needs_direct_writes(int stream, const Launch& launch) {
  struct stat file {};
  if (fstat(stream, &file) != 0 || (fcntl(stream, F_GETFL) & O_ACCMODE) == O_RDONLY) return true;
  if (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)) return has_lost_its_reader(stream);
  if (isatty(stream) != 0) return false;
  if (is_named_as_output(file, launch.argv)) return true;
  if (!S_ISREG(file.st_mode)) return !is_at("/dev/null", file);
  return has_size_limit() || !is_shared_log(stream, launch);
}

FollowedFile::FollowedFile(int stream) {
  struct stat file {};
  if (fstat(stream, &file) != 0 || !S_ISREG(file.st_mode)) return;
  // Opened anew, since the stream itself is mostly open only for writing.
  reader_ = Descriptor(open(path_of(stream).c_str(), O_RDONLY | O_CLOEXEC));
  offset_ = file.st_size;
}

void FollowedFile::catch_up(const OutputObserver& observe) {
  struct stat file {};
  if (!reader_ || fstat(reader_.get(), &file) != 0) return;
  if (file.st_size < offset_) offset_ = 0;  // `>/dev/stderr` in a script empties it.
  char buffer[65536];
  while (offset_ < file.st_size) {
    const ssize_t count = pread(reader_.get(), buffer, sizeof buffer, offset_);
    if (count <= 0) return;
    offset_ += count;
    observe({buffer, static_cast<size_t>(count)});
  }
}

}  // namespace linkdoctor
