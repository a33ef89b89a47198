#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "diagnosis/engine/rule.h"

namespace linkdoctor {

// All rules. The user's are read and checked at once; a built-in file is read only when a message
// that it mentions turns up.
class RuleSet {
 public:
  explicit RuleSet(const Knowledge& knowledge);  // Throws InputError.

  // Highest priority first. Without files, those that need them are left out.
  const std::vector<const Rule*>& for_message(const std::string& id, bool with_files);

  std::vector<const Rule*> all();

  const std::vector<RuleWarning>& warnings() const { return warnings_; }  // About the user's.

 private:
  void add(std::vector<Rule> rules, const DataFile& file);

  std::vector<DataFile> unread_;
  std::vector<RuleWarning> warnings_;
  std::deque<Rule> rules_;
  std::map<std::string_view, const Rule*> by_id_;
  std::map<std::pair<std::string, bool>, std::vector<const Rule*>> by_message_;
};

}  // namespace linkdoctor
