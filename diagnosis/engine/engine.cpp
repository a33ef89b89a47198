// Three passes. Each message goes to the rule of highest priority that matches it. Then a rule that
// `explains` other messages takes them from weaker rules. Last, what one rule took is grouped.
#include "diagnosis/engine/engine.h"

#include <deque>

#include "common/trace.h"
#include "diagnosis/engine/describe.h"

namespace linkdoctor {
namespace {

struct Match {
  const Rule* rule = nullptr;
  std::string group;          // The rule's id and its group_by values.
  bool is_explained = false;  // Taken over from another rule, or from none.
};

bool is_counted(const Diagnostic& message) {
  return message.role == Role::error || message.role == Role::candidate ||
         message.role == Role::warning;
}

bool can_summarize(const Rule& rule, Facts& facts, const Captures& captures) {
  for (const std::string& placeholder : placeholders_of(rule.summary.in("en") + rule.cause)) {
    std::string_view name = placeholder;
    strip_prefix(name, "all.");
    if (!is_one_of(name, {"count", "symbol_count"}) &&
        facts.get(FactName(name), captures).empty()) {
      return false;
    }
  }
  return true;
}

Match best_match(Step& step, const Diagnostic& message, RuleSet& rules) {
  Facts facts(step, message);
  for (const Rule* rule : rules.for_message(message.id, step.workspace() != nullptr)) {
    Captures captures;
    if (!all_hold(rule->when, facts, captures) || !can_summarize(*rule, facts, captures)) continue;
    Match match{rule, rule->id};
    for (const FactName& fact : rule->group_by)
      match.group += '\n' + join(facts.get(fact, captures), " ");
    return match;
  }
  return {};
}

std::string all_matches(Step& step, const Diagnostic& message, RuleSet& rules) {
  Facts facts(step, message);
  Strings ids;
  for (const Rule* rule : rules.for_message(message.id, step.workspace() != nullptr)) {
    Captures captures;
    if (all_hold(rule->when, facts, captures) && can_summarize(*rule, facts, captures))
      ids.push_back(rule->id);
  }
  return join(ids, ", ");
}

void take_explained(Step& step, std::vector<Match>& matches) {
  std::map<const Rule*, Match> explainers;
  for (const Match& match : matches) {
    if (match.rule != nullptr && !match.rule->explains.empty())
      explainers.try_emplace(match.rule, match);
  }
  std::vector<Match> strongest_first;
  strongest_first.reserve(explainers.size());
  for (const auto& [rule, match] : explainers) strongest_first.push_back(match);
  std::sort(strongest_first.begin(), strongest_first.end(), [](const Match& a, const Match& b) {
    return std::tie(b.rule->priority, a.group) < std::tie(a.rule->priority, b.group);
  });
  for (const Match& explainer : strongest_first) {
    const auto leads = [&](const Match& match) {
      return match.group == explainer.group && !match.is_explained;
    };
    if (std::none_of(matches.begin(), matches.end(), leads)) continue;
    for (size_t i = 0; i < matches.size(); ++i) {
      const Diagnostic& message = step.failure().diagnostics[i];
      const Rule* holder = matches[i].rule;
      if (!is_counted(message) || !has_item(explainer.rule->explains, message.id) ||
          (holder != nullptr &&
           (holder == explainer.rule || holder->priority > explainer.rule->priority))) {
        continue;
      }
      Facts facts(step, message);
      if (Captures captures; all_hold(explainer.rule->explains_when, facts, captures)) {
        matches[i] = {explainer.rule, explainer.group, true};
      }
    }
  }
}

class Groups {
 public:
  void add_step(Step& step, const std::vector<Match>& matches) {
    const std::vector<Diagnostic>& messages = step.failure().diagnostics;
    // Beside an error that has its cause, a warning is mostly a consequence.
    bool has_cause = false;
    for (size_t i = 0; i < matches.size(); ++i) {
      has_cause |= matches[i].rule != nullptr && messages[i].role != Role::warning;
    }
    for (size_t i = 0; i < matches.size(); ++i) {
      const Match& match = matches[i];
      if (match.rule == nullptr && messages[i].role != Role::error) continue;
      Group& group =
          find(match.rule != nullptr ? match.group : "\n" + messages[i].id + messages[i].code);
      group.rule = match.rule;
      (match.is_explained ? group.explained : group.members).push_back({&step, &messages[i]});
      group.is_reported |= messages[i].role != Role::warning ||
                           (match.rule->defect && (!has_cause || step.situation().warnings));
    }
  }

  const std::vector<Group>& all() const { return groups_; }

 private:
  Group& find(const std::string& key) {
    const auto [known, is_new] = index_.try_emplace(key, groups_.size());
    return is_new ? groups_.emplace_back() : groups_[known->second];
  }

  std::vector<Group> groups_;
  std::map<std::string, size_t> index_;
};

auto usefulness(const Finding& finding) {
  const int band = finding.priority >= 900   ? 0
                   : finding.priority >= 500 ? 1
                   : finding.priority >= 300 ? 2
                                             : 3;
  return std::tuple(finding.cause == "unknown", finding.error_count == 0, finding.confidence, band,
                    -static_cast<long>(finding.error_count));
}

}  // namespace

std::vector<Finding> find_causes(const Situation& situation, RuleSet& rules) {
  Strings log_messages;
  for (const Failure& failure : situation.log.failures) {
    for (const Diagnostic& message : failure.diagnostics) {
      if (message.role != Role::warning || message.id != "compiler-error")
        add_once(log_messages, message.id);
    }
  }
  std::deque<Step> steps;
  Groups groups;
  for (const Failure& failure : situation.log.failures) {
    Step& step = steps.emplace_back(failure, situation, log_messages);
    std::vector<Match> matches;
    matches.reserve(failure.diagnostics.size());
    for (const Diagnostic& message : failure.diagnostics) {
      matches.push_back(is_counted(message) ? best_match(step, message, rules) : Match());
      if (is_tracing()) {
        trace("line " + std::to_string(message.line) + ": " + message.tool + " " + message.id +
              " -> " +
              (matches.back().rule != nullptr ? all_matches(step, message, rules) : "no rule"));
      }
    }
    take_explained(step, matches);
    groups.add_step(step, matches);
  }

  std::vector<Finding> findings;
  for (const Group& group : groups.all()) {
    if (group.is_reported) findings.push_back(describe(group));
  }
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return usefulness(a) < usefulness(b);
  });
  return findings;
}

}  // namespace linkdoctor
