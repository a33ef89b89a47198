#include "diagnosis/engine/rule_set.h"

#include <utility>

#include "common/parallel.h"
#include "common/trace.h"
#include "diagnosis/engine/ranking/rules.h"
#include "diagnosis/engine/rule_check.h"

namespace linkdoctor {

RuleSet::RuleSet(const Knowledge& knowledge) {
  for (const DataFile& file : knowledge.rule_files()) {
    if (file.built_in) {
      unread_.push_back(file);
    } else {
      add(read_rules(file), file);
    }
  }
  // By index, since looking for an overridden rule reads the built-in ones.
  for (size_t i = 0, users = rules_.size(); i < users; ++i) {
    for (Text& warning : check_rule(rules_[i], knowledge)) add_once(warnings_, std::move(warning));
    check_overrides(rules_[i]);
  }
}

// Only a note, since the id of a built-in rule may go in a later release.
void RuleSet::check_overrides(const Rule& rule) {
  for (const std::string& id : rule.overrides) {
    if (by_id_.contains(id) || all().contains(id)) continue;
    add_once(warnings_,
             phrase("unknown-override", {{"place", place_in(rule.path, rule.line)}, {"rule", id}}));
  }
}

// A rule of the user's replaces all the cases of an earlier or built-in one with its id.
void RuleSet::add(std::vector<Rule> rules, const DataFile& file) {
  for (Rule& read : rules) {
    const Rule& rule = rules_.emplace_back(std::move(read));
    Rules& cases = by_id_[rule.id];
    if (!cases.empty() && cases.front()->path.data() != rule.path.data()) {
      if (file.built_in) continue;
      cases.clear();
    }
    cases.push_back(&rule);
  }
  trace("loaded " + std::string(file.path));
}

const RuleSet::Rules& RuleSet::for_message(const std::string& id, bool with_files) {
  const auto [known, is_new] = by_message_.try_emplace({id, with_files});
  Rules& rules = known->second;
  if (!is_new) return rules;
  const auto is_unneeded = [&](const DataFile& file) {
    return !contains(file.text, '"' + id + '"');
  };
  const auto needed = std::stable_partition(unread_.begin(), unread_.end(), is_unneeded);
  const std::vector<DataFile> files(needed, unread_.end());
  unread_.erase(needed, unread_.end());
  std::vector<std::vector<Rule>> read(files.size());
  in_parallel(files.size(), 2, [&](size_t i) { read[i] = read_rules(files[i]); });
  for (size_t i = 0; i < files.size(); ++i) add(std::move(read[i]), files[i]);
  for (const auto& [name, cases] : by_id_) {
    for (const Rule* rule : cases) {
      if (has_item(rule->messages, id)) rules.push_back(rule);
    }
  }
  rank_rules(rules);
  if (!with_files) std::erase_if(rules, std::mem_fn(&Rule::reads_files));
  return rules;
}

const std::map<std::string_view, RuleSet::Rules>& RuleSet::all() {
  for (const DataFile& file : std::exchange(unread_, {})) add(read_rules(file), file);
  return by_id_;
}

}  // namespace linkdoctor
