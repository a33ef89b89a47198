#include "diagnosis/engine/ranking/rules.h"

#include <unordered_map>
#include <unordered_set>

#include "common/paths.h"

namespace linkdoctor {
namespace {

using Rules = std::vector<const Rule*>;

bool overrides(const Rule& rule, const Rule& other) {
  return rule.priority == other.priority && has_item(rule.overrides, other.id);
}

// What it overrides, what those override, and so on.
std::unordered_set<const Rule*> rules_below(const Rule& rule, const Rules& rivals) {
  std::unordered_set<const Rule*> below;
  for (Rules next = {&rule}; !next.empty();) {
    const Rule& above = *next.back();
    next.pop_back();
    if (above.overrides.empty()) continue;
    for (const Rule* each : rivals) {
      if (overrides(above, *each) && below.insert(each).second) next.push_back(each);
    }
  }
  return below;
}

}  // namespace

void rank_rules(Rules& rules) {
  // A rule has more below it than any that it overrides.
  std::unordered_map<const Rule*, long> reach;
  for (const Rule* rule : rules) reach[rule] = static_cast<long>(rules_below(*rule, rules).size());
  const auto order = [&](const Rule* rule) {
    // Numbers that are equal go by their place.
    return std::tuple(-rule->priority, rule->has_level, -reach.at(rule),
                      rule->has_level ? rule->confidence : Confidence::likely,
                      rule->has_level ? std::string_view(rule->id) : file_name(rule->path),
                      rule->line);
  };
  std::stable_sort(rules.begin(), rules.end(),
                   [&](const Rule* a, const Rule* b) { return order(a) < order(b); });
}

bool outranks(const Rule& holder, const Rule& explainer) {
  if (holder.priority != explainer.priority) return holder.priority > explainer.priority;
  if (!explainer.has_level || holder.id == explainer.id || overrides(explainer, holder))
    return false;
  return !holder.has_level || !explainer.explains_peers || overrides(holder, explainer);
}

bool is_tie(const Rule& winner, const Rule& other, const Rules& rivals) {
  return winner.has_level && other.has_level && winner.priority == other.priority &&
         winner.id != other.id && !rules_below(winner, rivals).contains(&other);
}

}  // namespace linkdoctor
