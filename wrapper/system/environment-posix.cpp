#include "wrapper/system/environment.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "wrapper/process/descriptor-posix.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/programs.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace linkdoctor {
namespace {

const char* invoked_as = "linkdoctor";

std::string find_own_program() {
#ifdef __APPLE__
  char buffer[4096];
  uint32_t size = sizeof buffer;
  if (_NSGetExecutablePath(buffer, &size) == 0) return local_files().real_path(buffer);
#endif
  const std::string path = local_files().real_path("/proc/self/exe");
  return path.empty() ? local_files().real_path(locate_program(invoked_as)) : path;
}

}  // namespace

Strings own_arguments(int argc, char** argv) {
  if (argc == 0) return {invoked_as};
  invoked_as = argv[0];
  return {argv, argv + argc};
}

std::string own_program() {
  static const std::string path = find_own_program();
  return path;
}

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

Strings environment_entries() {
  Strings entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  return entries;
}

std::string system_language() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    std::string locale = environment_variable(name);
    if (locale.empty()) continue;
    // As in gettext, LANGUAGE comes first unless the locale is plain C.
    const Strings preferred = split(environment_variable("LANGUAGE"), ':');
    return preferred.empty() || is_one_of(locale, {"C", "POSIX"}) ? locale : preferred[0];
  }
  return {};
}

long own_process_id() {
  return getpid();
}

bool process_is_running(long id) {
  return id > 0 && kill(static_cast<pid_t>(id), 0) == 0;
}

Strings parent_command() {
  const std::string path = "/proc/" + std::to_string(getppid()) + "/cmdline";
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? split(read_all(file.get()), '\0') : Strings();
}

Strings path_directories() {
  const char* value = std::getenv("PATH");
  std::string_view rest = value != nullptr ? value : "/bin:/usr/bin";
  Strings directories;
  for (;;) {
    const size_t end = rest.find(':');
    const std::string_view entry = rest.substr(0, end);
    directories.emplace_back(entry.empty() ? "." : entry);
    if (end == std::string_view::npos) return directories;
    rest.remove_prefix(end + 1);
  }
}

std::string as_program(const std::string& path) {
  struct stat status {};
  const bool runs = stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
                    access(path.c_str(), X_OK) == 0;
  return runs ? path : std::string();
}

}  // namespace linkdoctor
