#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <vector>

#include "diagnosis/knowledge/knowledge.h"
#include "parsers/commands/command.h"
#include "parsers/messages/log.h"
#include "parsers/symbols/symbol.h"

namespace linkdoctor {

class Inspector;
class Workspace;

// What all the steps of one log share.
struct Situation {
  const Knowledge& knowledge;
  const Log& log;
  Inspector* inspector = nullptr;    // Null where no file may be read.
  const Command* command = nullptr;  // Our own child, which the log is the output of.
  bool warnings = false;             // Report warnings even beside errors.
};

// One failed step, with what several probes need of it worked out once.
class Step {
 public:
  Step(const Failure& failure, const Situation& situation, const Strings& log_messages);

  const Failure& failure() const { return failure_; }
  const Situation& situation() const { return situation_; }
  const Knowledge& knowledge() const { return situation_.knowledge; }
  const Strings& log_messages() const { return log_messages_; }
  const Command& command() const { return command_; }
  Platform platform() const { return platform_; }
  Workspace* workspace() const { return workspace_; }  // Null where no file may be read.

  std::string build_system() const;
  std::string target() const;
  std::string output() const;

  // The full path of a source file that a message names. Empty if that cannot be told.
  std::string path_of_source(const std::string& source) const;

  // Null if the message has none.
  const Symbol* symbol(const Diagnostic& message) const;
  const Library* library(const Diagnostic& message);

  // A probe's own state for this step, made as State(step) on first use.
  template <typename State>
  State& memo() {
    std::shared_ptr<void>& slot = memos_[typeid(State)];
    if (!slot) slot = std::make_shared<State>(*this);
    return *static_cast<State*>(slot.get());
  }

 private:
  void read_command();
  const Library* look_up_library(const Diagnostic& message) const;
  size_t index_of(const Diagnostic& message) const;

  const Failure& failure_;
  const Situation& situation_;
  const Strings& log_messages_;
  Workspace* workspace_ = nullptr;
  Command command_;
  Platform platform_ = Platform::gnu;
  std::vector<std::unique_ptr<Symbol>> symbols_;
  std::vector<std::optional<const Library*>> libraries_;
  std::map<std::type_index, std::shared_ptr<void>> memos_;
};

bool is_undefined_symbol(const Diagnostic& message);

}  // namespace linkdoctor
