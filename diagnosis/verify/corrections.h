#pragma once

#include <string>
#include <vector>

#include "diagnosis/model/finding.h"
#include "parsers/commands/command.h"

namespace linkdoctor {

// The remedy that is tried: the first, if it is an action and the finding is more than a guess.
const Remedy* likeliest_action(const Finding& finding);

// The failed command as the plans so far have changed it, and which words each of them brought.
class Corrections {
 public:
  explicit Corrections(const Command& failed) : failed_(failed), command_(failed) {}

  const Command& command() const { return command_; }
  bool has(const Plan& plan) const;
  bool add(const Plan& plan);  // False if it does not change the command.

  // Whether an error is about an input that the user's command did not have.
  bool concern(const Finding& finding) const;

  // The changes that brought in what the finding's errors name.
  std::vector<std::vector<Change>> to_blame_for(const Finding& finding) const;

 private:
  struct Applied {
    std::vector<Change> changes;
    Strings new_words;
  };

  bool is_addition(std::string_view name) const;

  const Command& failed_;
  Command command_;
  std::vector<Applied> applied_;
};

}  // namespace linkdoctor
