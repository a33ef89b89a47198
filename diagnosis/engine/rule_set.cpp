#include "diagnosis/engine/rule_set.h"

#include <utility>

#include "common/parallel.h"
#include "common/paths.h"
#include "common/trace.h"

namespace linkdoctor {

RuleSet::RuleSet(const Knowledge& knowledge) {
  for (const DataFile& file : knowledge.rule_files()) {
    if (file.built_in) {
      unread_.push_back(file);
    } else {
      add(read_rules(file), file);
    }
  }
  for (const Rule& rule : rules_) {
    for (RuleWarning& warning : check_rule(rule, knowledge))
      warnings_.push_back(std::move(warning));
  }
}

void RuleSet::add(std::vector<Rule> rules, const DataFile& file) {
  for (Rule& read : rules) {
    const Rule& rule = rules_.emplace_back(std::move(read));
    if (!file.built_in || !by_id_.contains(rule.id)) by_id_[rule.id] = &rule;
  }
  trace("loaded " + std::string(file.path));
}

const std::vector<const Rule*>& RuleSet::for_message(const std::string& id, bool with_files) {
  const auto [known, is_new] = by_message_.try_emplace({id, with_files});
  std::vector<const Rule*>& rules = known->second;
  if (!is_new) return rules;
  const auto is_unneeded = [&](const DataFile& file) {
    return (!with_files && file_name(file.path).starts_with("files-")) ||
           !contains(file.text, '"' + id + '"');
  };
  const auto needed = std::stable_partition(unread_.begin(), unread_.end(), is_unneeded);
  const std::vector<DataFile> files(needed, unread_.end());
  unread_.erase(needed, unread_.end());
  std::vector<std::vector<Rule>> read(files.size());
  in_parallel(files.size(), 2, [&](size_t i) { read[i] = read_rules(files[i]); });
  for (size_t i = 0; i < files.size(); ++i) add(std::move(read[i]), files[i]);
  for (const auto& [name, rule] : by_id_) {
    if (has_item(rule->messages, id) && (with_files || !rule->reads_files())) rules.push_back(rule);
  }
  std::sort(rules.begin(), rules.end(), [](const Rule* a, const Rule* b) {
    return std::tuple(-a->priority, file_name(a->path), a->line) <
           std::tuple(-b->priority, file_name(b->path), b->line);
  });
  return rules;
}

std::vector<const Rule*> RuleSet::all() {
  for (const DataFile& file : std::exchange(unread_, {})) add(read_rules(file), file);
  std::vector<const Rule*> rules;
  rules.reserve(by_id_.size());
  for (const auto& [name, rule] : by_id_) rules.push_back(rule);
  return rules;
}

}  // namespace linkdoctor
