#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>

#include "common/paths.h"
#include "wrapper/process/descriptor-posix.h"
#include "wrapper/system/append-posix.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/temporary.h"

namespace linkdoctor {
namespace {

std::string random_name() {
  std::uint64_t number = 0;
  if (getentropy(&number, sizeof number) != 0) {
    number = std::chrono::steady_clock::now().time_since_epoch().count() * getpid();
  }
  return "linkdoctor-" + std::to_string(number);
}

Descriptor open_private(const std::string& path, int flags) {
  Descriptor file(open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600));
  struct stat status {};
  const bool ours = file && fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) &&
                    status.st_uid == geteuid();
  return ours ? std::move(file) : Descriptor();
}

}  // namespace

std::string unused_temporary_path() {
  for (std::string folder : Strings{environment_variable("TMPDIR"), "/tmp", "/var/tmp"}) {
    if (folder.empty() || access((folder + "/.").c_str(), W_OK | X_OK) != 0) continue;
    if (folder[0] != '/') folder = local_files().real_path(folder);
    return join_path(folder, random_name());
  }
  return {};
}

bool make_private_directory(const std::string& path) {
  return mkdir(path.c_str(), 0700) == 0;
}

bool write_file(const std::string& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  return file && write_all(file.get(), bytes);
}

bool append_private_file(const std::string& path, std::string_view bytes) {
  const Descriptor file = open_private(path, O_WRONLY | O_APPEND | O_CREAT);
  return file && append_whole(file.get(), bytes);
}

std::optional<std::string> take_private_file(const std::string& path) {
  const Descriptor file = open_private(path, O_RDONLY);
  if (!file) return std::nullopt;
  unlink(path.c_str());
  return read_all(file.get());
}

}  // namespace linkdoctor
