#include "diagnosis/engine/condition.h"

namespace linkdoctor {
namespace {

// Read from the text, so that the expression need not be compiled before it is used.
Strings group_names_in(std::string_view expression) {
  Strings names;
  for (size_t at = 0; (at = expression.find("(?P<", at)) != std::string_view::npos;) {
    at += 4;
    names.emplace_back(expression.substr(at, expression.find('>', at) - at));
  }
  return names;
}

void read_bound(const DataNode* node, std::optional<long>& number,
                std::optional<Version>& version) {
  if (node == nullptr) return;
  if (node->type == DataNode::Type::integer) number = node->integer();
  if (node->type == DataNode::Type::string) version = Version::in(node->value);
  if (!number && !version)
    node->fail("'" + node->key + "' must be a whole number, or a version such as \"11.8\"");
}

Test read_test(const DataNode& node) {
  Test test;
  if (node.type == DataNode::Type::boolean) {
    test.present = node.boolean();
  } else if (node.type == DataNode::Type::array) {
    test.one_of.emplace();
    for (const DataNode& choice : node.children) test.one_of->push_back(choice.value);
  } else if (node.type != DataNode::Type::table) {
    test.one_of = {node.value};
  } else {
    node.allow_only({"present", "matches", "all_match", "at_least", "at_most", "same_as", "not"});
    if (const DataNode* key = node.find("present")) test.present = key->boolean();
    if (const DataNode* key = node.find("matches")) test.matches.emplace(key->string());
    if (const DataNode* key = node.find("all_match")) test.all_match.emplace(key->string());
    read_bound(node.find("at_least"), test.at_least, test.first_version);
    read_bound(node.find("at_most"), test.at_most, test.last_version);
    if (const DataNode* key = node.find("same_as")) test.same_as.emplace(key->string());
    if (const DataNode* key = node.find("not")) test.must_fail.push_back(read_test(*key));
    if (test.matches) test.captured = group_names_in(test.matches->expression());
  }
  return test;
}

bool uses_expression(const Test& test) {
  return test.matches || test.all_match ||
         (!test.must_fail.empty() && uses_expression(test.must_fail[0]));
}

bool uses_another_fact(const Test& test) {
  return test.same_as || (!test.must_fail.empty() && uses_another_fact(test.must_fail[0]));
}

bool matches(const Test& test, const std::string& value, Captures& captures) {
  if (test.captured.empty()) return test.matches->found_in(value);
  const auto groups = test.matches->search(value);
  for (size_t i = 0; groups && i < groups->size(); ++i) {
    const std::string& name = test.matches->group_names()[i];
    if (!name.empty() && !(*groups)[i].empty()) captures[name] = (*groups)[i];
  }
  return groups.has_value();
}

bool in_range(const Test& test, const std::string& value) {
  const std::optional<long> number = to_number(value);
  return number && *number >= test.at_least.value_or(*number) &&
         *number <= test.at_most.value_or(*number);
}

bool in_versions(const Test& test, const std::string& value) {
  const std::optional<Version> version = Version::in(value);
  return version && std::is_gteq(version->against(test.first_version.value_or(*version))) &&
         std::is_lteq(version->against(test.last_version.value_or(*version)));
}

bool holds(const Test& test, const FactName& fact, Facts& facts, Captures& captures) {
  const Strings others = test.same_as ? facts.get(*test.same_as, captures) : Strings();
  const Strings& values = facts.get(fact, captures);
  const auto any = [&](auto predicate) {
    return std::any_of(values.begin(), values.end(), predicate);
  };
  const auto is_other = [&](const std::string& value) {
    return std::any_of(others.begin(), others.end(), [&](const std::string& other) {
      return equals_ignoring_case(value, other);
    });
  };
  if (test.present && *test.present == values.empty()) return false;
  if (test.one_of && !any([&](const auto& value) { return has_item(*test.one_of, value); }))
    return false;
  if ((test.at_least || test.at_most) &&
      !any([&](const auto& value) { return in_range(test, value); })) {
    return false;
  }
  if ((test.first_version || test.last_version) &&
      !any([&](const auto& value) { return in_versions(test, value); })) {
    return false;
  }
  if (test.same_as && !any(is_other)) return false;
  if (test.all_match && (values.empty() || any([&](const auto& value) {
                           return !test.all_match->found_in(value);
                         }))) {
    return false;
  }
  if (test.matches && !any([&](const auto& value) { return matches(test, value, captures); }))
    return false;
  return test.must_fail.empty() || !holds(test.must_fail[0], fact, facts, captures);
}

bool holds_for_step(const Condition& condition, Facts& facts, Captures& captures) {
  const auto [verdict, is_new] = facts.shared().verdicts.try_emplace(&condition);
  if (Captures own; is_new && holds(condition.test, condition.fact, facts, own))
    verdict->second = own;
  if (!verdict->second) return false;
  for (const auto& [name, value] : *verdict->second) captures[name] = value;
  return true;
}

}  // namespace

Conditions read_conditions(const DataNode* table) {
  Conditions conditions;
  if (table == nullptr) return conditions;
  Strings captured;
  for (const DataNode& entry : table->entries()) {
    // A message's field may have that name too, but is never tested against tables.
    if (entry.key == "any" && entry.type == DataNode::Type::array && !entry.children.empty() &&
        entry.children.front().type == DataNode::Type::table) {
      for (const DataNode& branch : entry.children)
        conditions.any.push_back(read_conditions(&branch));
      continue;
    }
    const Test& test =
        conditions.all.emplace_back(Condition{FactName(entry.key), read_test(entry)}).test;
    captured.insert(captured.end(), test.captured.begin(), test.captured.end());
  }
  // Cheapest first, but a captured group only after the condition that captures it.
  const auto order = [&](const Condition& condition) {
    const bool needs_capture = uses_another_fact(condition.test) ||
                               (condition.fact.source == FactName::Source::field &&
                                has_item(captured, condition.fact.key) &&
                                !has_item(condition.test.captured, condition.fact.key));
    return std::tuple(needs_capture, std::max(condition.fact.cost(), Cost::table),
                      uses_expression(condition.test), condition.fact.cost());
  };
  std::stable_sort(conditions.all.begin(), conditions.all.end(),
                   [&](const Condition& a, const Condition& b) { return order(a) < order(b); });
  return conditions;
}

bool Conditions::need_files() const {
  const auto needs_them = [](const Condition& condition) {
    const bool needs_value = condition.test.present.value_or(condition.test.must_fail.empty());
    return condition.fact.cost() >= Cost::files && needs_value;
  };
  return std::any_of(all.begin(), all.end(), needs_them) ||
         (!any.empty() &&
          std::all_of(any.begin(), any.end(), std::mem_fn(&Conditions::need_files)));
}

bool all_hold(const Conditions& conditions, Facts& facts, Captures& captures) {
  const auto is_met = [&](const Condition& condition) {
    return condition.fact.same_for_step() && !uses_another_fact(condition.test)
               ? holds_for_step(condition, facts, captures)
               : holds(condition.test, condition.fact, facts, captures);
  };
  if (!std::all_of(conditions.all.begin(), conditions.all.end(), is_met)) return false;
  for (const Conditions& branch : conditions.any) {
    // What a branch captures counts only if it holds.
    if (Captures own = captures; all_hold(branch, facts, own)) {
      captures = std::move(own);
      return true;
    }
  }
  return conditions.any.empty();
}

}  // namespace linkdoctor
