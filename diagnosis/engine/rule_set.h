#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "diagnosis/engine/rule.h"
#include "diagnosis/knowledge/knowledge.h"

namespace linkdoctor {

// All rules. The user's are read and checked at once; a built-in file is read only when a message
// that it mentions turns up.
class RuleSet {
 public:
  using Rules = std::vector<const Rule*>;

  explicit RuleSet(const Knowledge& knowledge);  // Throws InputError.

  // Strongest first. Without files, those that need them are left out.
  const Rules& for_message(const std::string& id, bool with_files);

  // By id, each with its cases.
  const std::map<std::string_view, Rules>& all();

  const std::vector<Text>& warnings() const { return warnings_; }  // About the user's.

 private:
  void add(std::vector<Rule> rules, const DataFile& file);
  void check_overrides(const Rule& rule);

  std::vector<DataFile> unread_;
  std::vector<Text> warnings_;
  std::deque<Rule> rules_;
  std::map<std::string_view, Rules> by_id_;
  std::map<std::pair<std::string, bool>, Rules> by_message_;
};

}  // namespace linkdoctor
