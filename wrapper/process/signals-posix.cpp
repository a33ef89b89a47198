// Whoever signals us means the command. So we catch what would end us, pass it on, and let the
// child decide whether to die. If it does, end_like() raises the same signal here: a shell and make
// tell a death by signal from an exit status. The child starts with the actions that we inherited.
#include "wrapper/process/signals-posix.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "wrapper/process/descriptor-posix.h"
#include "wrapper/process/process.h"

namespace linkdoctor {
namespace {

constexpr int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr int other_caught[] = {SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH,
                                SIGCONT, SIGCHLD, SIGPIPE, SIGXFSZ};

std::atomic<pid_t> forward_target = 0;
std::atomic<int> first_interruption = 0;
std::atomic<bool> continued = false;
std::atomic<bool> resized = false;
bool catching = false;
bool inherited_as_ignored[NSIG];
int wakeup_ends[2] = {-1, -1};

bool is_interruption(int number) {
  for (const int interruption : interruptions) {
    if (number == interruption) return true;
  }
  return false;
}

bool should_forward(int number, const siginfo_t& info) {
  if (number == SIGCHLD || number == SIGCONT || number == SIGPIPE || number == SIGXFSZ)
    return false;
  // The terminal sends these to the whole process group, so the child has its own already.
  const bool from_terminal = info.si_pid == 0 && info.si_code != SI_USER;
  return !(from_terminal && (number == SIGINT || number == SIGQUIT));
}

void on_signal(int number, siginfo_t* info, void* /*context*/) {
  const int saved_errno = errno;
  if (is_interruption(number) && first_interruption == 0) first_interruption = number;
  if (number == SIGCONT) continued = true;
  if (number == SIGWINCH) resized = true;
  const pid_t target = forward_target;
  if (target > 0 && should_forward(number, *info)) kill(target, number);
  [[maybe_unused]] const ssize_t written = write(wakeup_ends[1], "", 1);
  errno = saved_errno;
}

void catch_signal(int number) {
  struct sigaction action {};
  struct sigaction previous {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_NOCLDSTOP;  // No SA_RESTART: a stuck write must notice.
  sigaction(number, &action, &previous);
  if (previous.sa_handler != SIG_IGN) return;
  inherited_as_ignored[number] = true;
  // What nohup ignores stays ignored. An ignored SIGCHLD would lose the child's status.
  if (number != SIGCHLD) signal(number, SIG_IGN);
}

void restore_action(int number) {
  signal(number, inherited_as_ignored[number] ? SIG_IGN : SIG_DFL);
}

void open_wakeup_pipe() {
  static const Pipe wakeup = make_pipe();
  make_nonblocking(wakeup.read_end);
  make_nonblocking(wakeup.write_end);
  wakeup_ends[0] = wakeup.read_end.get();
  wakeup_ends[1] = wakeup.write_end.get();
}

}  // namespace

void catch_interruptions() {
  if (catching) return;
  catching = true;
  open_wakeup_pipe();
  for (const int number : interruptions) catch_signal(number);
  for (const int number : other_caught) catch_signal(number);
}

void release_interruptions() {
  if (!catching) return;
  catching = false;
  for (const int number : interruptions) restore_action(number);
}

bool was_interrupted() {
  return first_interruption != 0;
}

Exit exit_by_interruption() {
  return {.status = 128 + first_interruption, .signal = first_interruption};
}

void forward_signals_to(pid_t child) {
  forward_target = child;
}

int wakeup_descriptor() {
  return wakeup_ends[0];
}

void clear_wakeup() {
  char bytes[256];
  [[maybe_unused]] const ssize_t count = read(wakeup_ends[0], bytes, sizeof bytes);
}

bool window_was_resized() {
  return resized.exchange(false);
}

bool was_continued() {
  return continued.exchange(false);
}

void restore_inherited_signal_actions() {
  for (const int number : interruptions) restore_action(number);
  for (const int number : other_caught) restore_action(number);
}

bool ended_by_interruption(const Exit& exit) {
  // A shell reports its own child's signal as 128 plus the number.
  return is_interruption(exit.signal) || exit.signal == SIGPIPE || exit.status == 128 + SIGINT;
}

void end_like(const Exit& exit) {
  if (exit.signal != 0) {
    // Our core would replace the child's.
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    signal(exit.signal, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, exit.signal);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    raise(exit.signal);
  }
  _exit(exit.status);
}

}  // namespace linkdoctor
