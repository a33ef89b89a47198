#include <thread>

#include "wrapper/process/launch-win32.h"
#include "wrapper/process/process.h"

namespace linkdoctor {

Captured run_captured(const Launch& launch, const CaptureSettings& settings) {
  using Clock = std::chrono::steady_clock;
  using Errors = CaptureSettings::Errors;
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  if (!input.read_end || !output.read_end) return {.exit = {.start_error = last_error()}};
  const Handle nowhere(settings.errors == Errors::discard
                           ? CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                         nullptr, OPEN_EXISTING, 0, nullptr)
                           : nullptr);
  HANDLE errors = settings.errors == Errors::capture ? output.write_end.get() : nowhere.get();
  // Not kill-on-close, which would take away an mspdbsrv.exe that other links have come to use.
  const Handle job(CreateJobObjectW(nullptr, nullptr));
  Child child(launch, {{input.read_end.get(), output.write_end.get(), errors}, job.get()});
  input.read_end.close();
  output.write_end.close();
  // A write to an anonymous pipe blocks, and the output and the clock must be watched meanwhile.
  std::thread writer([&] {
    write_all(input.write_end.get(), settings.input);
    input.write_end.close();
  });

  Captured result;
  const auto deadline = Clock::now() + settings.time_limit;
  auto on_delay = settings.on_delay;
  const auto end_of_patience = Clock::now() + settings.patience;
  for (bool ended = false, busy = false; !ended;) {
    if (on_delay && Clock::now() >= end_of_patience) std::exchange(on_delay, nullptr)();
    // Asked before the read, so that the last round gets all that the child wrote.
    ended = child.has_ended(busy ? 0 : 5);
    const std::string bytes = read_available(output.read_end);
    result.output.append(bytes, 0, settings.output_limit - result.output.size());
    busy = !bytes.empty();
    if (!ended && (Clock::now() >= deadline || was_interrupted())) {
      // There is no asking a process to stop, so it gets no time to clean up.
      result.timed_out = !was_interrupted();
      TerminateJobObject(job.get(), 1);
      child.kill();
    }
  }
  writer.join();
  result.exit = child.exit();
  return result;
}

}  // namespace linkdoctor
