// One loop feeds the child and reads from it, and blocks on neither: with both pipes full, each
// side would wait for the other. It ends when the child does, and not at the end of the output,
// which a process that the child left behind may hold open.
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "wrapper/process/descriptor-posix.h"
#include "wrapper/process/launch-posix.h"
#include "wrapper/process/process.h"
#include "wrapper/process/signals-posix.h"

namespace linkdoctor {
namespace {

using Clock = std::chrono::steady_clock;
using Errors = CaptureSettings::Errors;

void write_some(Descriptor& pipe, std::string_view& input) {
  const ssize_t count = input.empty() ? 0 : write(pipe.get(), input.data(), input.size());
  if (count > 0) input.remove_prefix(count);
  if (input.empty() || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe.close();
}

// Returns whether there was anything to read.
bool read_some(Descriptor& pipe, std::string& output, size_t limit) {
  char buffer[65536];
  const ssize_t count = read(pipe.get(), buffer, sizeof buffer);
  if (count > 0) output.append(buffer, std::min<size_t>(count, limit - output.size()));
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe.close();
  return count > 0;
}

void stop_group(Child& child, std::chrono::milliseconds time_to_clean_up) {
  const auto deadline = Clock::now() + time_to_clean_up;
  kill(-child.id(), SIGTERM);
  while (Clock::now() < deadline && !child.has_ended()) usleep(2000);
  kill(-child.id(), SIGKILL);
  child.wait();
}

}  // namespace

Captured run_captured(const Launch& launch, const CaptureSettings& settings) {
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  if (!input.read_end || !output.read_end) {
    return {.exit = {.start_error = std::make_error_code(std::errc::too_many_files_open)}};
  }
  const Descriptor nowhere(
      settings.errors == Errors::discard ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1);
  const int errors = settings.errors == Errors::capture ? output.write_end.get() : nowhere.get();
  // A group of its own lets us end a driver together with the linker that it started.
  Child child(launch, {.streams = {input.read_end.get(), output.write_end.get(), errors},
                       .own_group = true,
                       .signal_if_orphaned = SIGTERM});
  input.read_end.close();
  output.write_end.close();
  make_nonblocking(input.write_end);
  make_nonblocking(output.read_end);

  Captured result;
  std::string_view unsent = settings.input;
  const auto deadline = Clock::now() + settings.time_limit;
  auto on_delay = settings.on_delay;
  const auto end_of_patience = Clock::now() + settings.patience;
  while (!child.has_ended()) {
    if (on_delay && Clock::now() >= end_of_patience) std::exchange(on_delay, nullptr)();
    result.timed_out = Clock::now() >= deadline;
    if (result.timed_out || was_interrupted()) {
      stop_group(child, settings.time_to_clean_up);
      break;
    }
    pollfd watched[] = {{input.write_end.get(), POLLOUT, 0},
                        {output.read_end.get(), POLLIN, 0},
                        {wakeup_descriptor(), POLLIN, 0}};
    poll(watched, 3, 50);
    if (watched[0].revents != 0) write_some(input.write_end, unsent);
    if (watched[1].revents != 0) read_some(output.read_end, result.output, settings.output_limit);
    if (watched[2].revents != 0) clear_wakeup();
  }
  while (result.output.size() < settings.output_limit &&
         read_some(output.read_end, result.output, settings.output_limit)) {
  }
  result.exit = child.exit();
  return result;
}

}  // namespace linkdoctor
