#include "wrapper/process/launch-posix.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "wrapper/process/boost_process.h"
#include "wrapper/process/signals-posix.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace linkdoctor {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  return pointers;
}

class ChildEnvironment {
 public:
  explicit ChildEnvironment(const std::vector<Variable>& changes) {
    for (const Variable& change : changes) {
      if (change.value) added_.push_back(change.name + "=" + *change.value);
    }
    for (char** entry = environ; *entry != nullptr; ++entry) {
      const std::string_view text = *entry;
      const std::string_view name = text.substr(0, text.find('='));
      const auto replaces = [&](const Variable& change) { return change.name == name; };
      if (std::none_of(changes.begin(), changes.end(), replaces)) entries_.push_back(*entry);
    }
    for (char* entry : pointers_to(added_)) entries_.push_back(entry);
    entries_.push_back(nullptr);
  }

  char** get() { return entries_.data(); }

 private:
  std::vector<std::string> added_;
  std::vector<char*> entries_;
};

// Set by the child after vfork. Boost's own note of it is a store that a compiler may drop.
volatile int exec_error = 0;

// Boost's own properties would rewrite argv[0] and strip quotes from the arguments.
struct Prepare : bp::extend::handler {
  const char* program;
  char** argv;
  char** environment;
  const ChildSetup* setup;
  const sigset_t* signal_mask;

  template <typename Executor>
  void on_setup(Executor& executor) const {
    executor.exe = program;
    executor.cmd_line = argv;
    executor.env = environment;
  }

  // Runs in the child, on our memory: system calls only.
  template <typename Executor>
  void on_exec_setup(Executor& /*executor*/) const {
    for (int stream = 0; stream < 3; ++stream) {
      if (setup->streams[stream] >= 0) dup2(setup->streams[stream], stream);
    }
    if (setup->own_group) setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, setup->signal_if_orphaned);
#endif
    restore_inherited_signal_actions();
    sigprocmask(SIG_SETMASK, signal_mask, nullptr);
  }

  template <typename Executor>
  void on_exec_error(Executor& /*executor*/, const std::error_code& error) const {
    exec_error = error.value();
  }
};

pid_t spawn(const Prepare& prepare, std::error_code& error) {
  exec_error = 0;
#ifdef BOOST_POSIX_HAS_VFORK
  bp::child child(prepare, error, bp::posix::use_vfork);
#else
  bp::child child(prepare, error);
#endif
  child.detach();  // Boost's wait reports a signal as an exit code.
  if (exec_error != 0) error.assign(exec_error, std::generic_category());
  return error ? -1 : child.id();
}

}  // namespace

Child::Child(const Launch& launch, const ChildSetup& setup) {
  catch_interruptions();
  std::vector<char*> argv = pointers_to(launch.argv);
  argv.push_back(nullptr);
  ChildEnvironment environment(launch.variables);

  // Signals wait until we know whom to forward them to, and the child has dropped our handlers.
  sigset_t all;
  sigset_t mask;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &mask);
  Prepare prepare{{}, launch.program.c_str(), argv.data(), environment.get(), &setup, &mask};
  id_ = spawn(prepare, exit_.start_error);
  if (exit_.start_error.value() == ENOEXEC) {
    // As in a shell, a script needs no #! line.
    argv[0] = const_cast<char*>(prepare.program);
    prepare.program = "/bin/sh";
    argv.insert(argv.begin(), const_cast<char*>(prepare.program));
    prepare.argv = argv.data();
    exit_.start_error.clear();
    id_ = spawn(prepare, exit_.start_error);
  }
  ended_ = id_ < 0;
  if (!setup.own_group) forward_signals_to(id_);
  sigprocmask(SIG_SETMASK, &mask, nullptr);
}

bool Child::has_ended() {
  if (!ended_) collect(WNOHANG);
  return ended_;
}

void Child::wait() {
  while (!ended_) collect(0);
}

void Child::collect(int flags) {
  int status = 0;
  const pid_t result = waitpid(id_, &status, flags);
  if (result == 0 || (result < 0 && errno == EINTR)) return;
  forward_signals_to(0);
  ended_ = true;
  exit_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  exit_.status = exit_.signal != 0 ? 128 + exit_.signal : WEXITSTATUS(status);
}

}  // namespace linkdoctor
