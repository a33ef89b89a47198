// Runs the trials of a fix, which must leave no trace. Temporary files go to the scratch folder, a
// compiler cache is bypassed, and any linkdoctor that the command reaches is disabled, so that a
// trial that fails is not diagnosed in turn.
#include "wrapper/system/local_runner.h"

#include <thread>

#include "common/paths.h"
#include "common/trace.h"
#include "wrapper/process/process.h"
#include "wrapper/system/programs.h"
#include "wrapper/system/temporary.h"

namespace linkdoctor {
namespace {

// ccache may also be reached through a script, or through the host compiler that nvcc runs.
std::vector<Variable> variables_for(const std::string& scratch) {
  return {{"LINKDOCTOR_DISABLE", "1"}, {"TMPDIR", scratch},     {"TMP", scratch},
          {"TEMP", scratch},           {"CCACHE_DISABLE", "1"}, {"CCACHE_NODISABLE", {}},
          {"CCACHE_DIR", scratch},     {"CCACHE_LOGFILE", ""},  {"CCACHE_STATSLOG", ""},
          {"CCACHE_DEBUG", {}}};
}

// What a cache's link named g++ would run.
std::string tool_behind(const std::string& link) {
  return search_program(
      std::string(file_name(link)), path_directories(),
      [](const std::string& path) { return !is_compiler_launcher(path) && !is_linkdoctor(path); });
}

}  // namespace

LocalRunner::LocalRunner(std::string scratch_path) : scratch_path_(std::move(scratch_path)) {}

LocalRunner::~LocalRunner() {
  if (scratch_exists_) remove_tree(scratch_path_);
}

std::string LocalRunner::scratch_directory() {
  if (!scratch_exists_ && !scratch_path_.empty()) {
    catch_interruptions();  // From here on there is something to clean up.
    scratch_exists_ = make_private_directory(scratch_path_);
  }
  return scratch_exists_ ? scratch_path_ : std::string();
}

bool LocalRunner::write_scratch_file(const std::string& path, std::string_view bytes) {
  const std::string scratch = scratch_directory();
  if (scratch.empty()) return false;
  const std::string target = normal_path(join_path(scratch, path));
  return target.starts_with(normal_path(scratch) + "/") && write_file(target, bytes);
}

bool LocalRunner::take_turn(std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!turn_.try_take()) {
    if (was_interrupted() || std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

std::optional<RunResult> LocalRunner::run(const Strings& argv, std::chrono::milliseconds limit) {
  const std::string scratch = scratch_directory();
  if (argv.empty() || scratch.empty() || was_interrupted()) return std::nullopt;
  Launch launch{
      .program = locate_program(argv[0]), .argv = argv, .variables = variables_for(scratch)};
  // GCC finds its own parts from argv[0].
  if (is_compiler_launcher(launch.program))
    launch.program = launch.argv[0] = tool_behind(launch.program);
  Captured result = run_captured(launch, {.time_limit = limit});
  const Exit& exit = result.exit;
  if (exit.start_error || exit.signal != 0 || result.timed_out || was_interrupted()) {
    trace("it did not run to its end");
    return std::nullopt;
  }
  trace("its status: " + std::to_string(exit.status));
  return RunResult{exit.status, std::move(result.output)};
}

}  // namespace linkdoctor
