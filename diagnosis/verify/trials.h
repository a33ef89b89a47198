#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "diagnosis/inspection/workspace.h"
#include "diagnosis/world.h"

namespace linkdoctor {

struct TrialPermit {
  Runner* runner = nullptr;     // Without one, nothing is ever run.
  std::chrono::seconds time{};  // For all trials together, and for waiting for our turn.
};

// Runs variants of our own child, with all their outputs in a scratch folder, in bounded time.
class Trials {
 public:
  Trials(const TrialPermit& permit, Workspace& workspace)
      : runner_(permit.runner), workspace_(workspace), time_left_(permit.time) {}

  // Nothing if it is not safe to run, or did not finish.
  std::optional<RunResult> run(const Command& command);

  // A command that compiles and links deletes its objects. This makes them again, so that they can
  // be read, and returns where each source's is.
  std::map<std::string, std::string> compile_sources(const Command& command);

  bool ran_out_of_time() const { return ran_out_of_time_; }

 private:
  bool begin();
  void spend_time_since(std::chrono::steady_clock::time_point start);
  Strings argv_for(const Command& command);

  Runner* runner_;
  Workspace& workspace_;
  std::string folder_;
  std::chrono::milliseconds time_left_;
  size_t objects_made_ = 0;
  bool ran_out_of_time_ = false;
};

}  // namespace linkdoctor
