// Running a child. Text is UTF-8 on Windows, and the system's own bytes elsewhere.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace linkdoctor {

struct Variable {
  std::string name;
  std::optional<std::string> value;  // Nothing unsets it.
};

struct Launch {
  std::string program;  // A path: PATH is not searched.
  std::vector<std::string> argv;
  std::vector<Variable> variables;  // Changes to our own environment.

  // If not 0, argv[1] and the rest are our own arguments from this index on. Windows then passes
  // on that part of our command line untouched, since each program splits it in its own way.
  size_t own_arguments_from = 0;

  // A compiler or linker. Many may be writing to one log, and none of them seeks in it.
  bool is_build_tool = false;
};

struct Exit {
  int status = 0;  // All 32 bits on Windows. After a signal, 128 plus its number.
  int signal = 0;
  std::error_code start_error;  // Why it never ran.
  // Why some of its standard output could not be passed on. It would have failed on that itself,
  // so `status` is then not 0.
  std::error_code output_error;
};

using OutputObserver = std::function<void(std::string_view bytes)>;

// Runs the child as if we were not there: its bytes and their order, its terminal, standard input,
// other inherited descriptors and signals are as they would be. `observe` sees both output streams,
// and must not throw. Returns when the child ends, even if its own children go on.
Exit run_transparent(const Launch& launch, const OutputObserver& observe);

// The same, but the child writes straight to our streams.
Exit run_unobserved(const Launch& launch);

struct CaptureSettings {
  std::string_view input;
  std::chrono::milliseconds time_limit{};
  std::chrono::milliseconds time_to_clean_up{};  // Between asking it to stop and killing it.
  size_t output_limit = size_t{64} << 20;        // The rest is read and dropped.
  enum class Errors { capture, inherit, discard } errors = Errors::capture;
  std::chrono::milliseconds patience{};  // If it runs longer, `on_delay` is called once.
  std::function<void()> on_delay;
};

struct Captured {
  Exit exit;
  bool timed_out = false;
  std::string output;
};

// Runs the child out of sight. At the time limit, or if we are interrupted, it is ended with all
// that it started.
Captured run_captured(const Launch& launch, const CaptureSettings& settings);

// Call this first. If a standard stream is closed, the next file opened would take its place.
// Children still find it closed.
void reserve_standard_streams();

// Until release_interruptions(), Ctrl-C and its like are noted and do not end this process. The
// run functions call it. A broken pipe or a file size limit is a failed write from then on.
void catch_interruptions();
void release_interruptions();
bool was_interrupted();

// How the first interruption would have ended this process, had it not been caught.
Exit exit_by_interruption();

// Whether the child was asked to stop, as against failing or crashing.
bool ended_by_interruption(const Exit& exit);

// Ends this process as the child ended: with its status, or by its signal.
[[noreturn]] void end_like(const Exit& exit);

}  // namespace linkdoctor
