#include "diagnosis/engine/rule.h"
#include "diagnosis/probes/fact_values.h"

namespace linkdoctor {
namespace {

class RuleCheck {
 public:
  RuleCheck(const Rule& rule, const Knowledge& knowledge)
      : rule_(rule), knowledge_(knowledge), place_{.path = rule.path, .line = rule.line} {}

  std::vector<RuleWarning> run() {
    for (const std::string& id : rule_.messages) add_fields(id);
    check_conditions(rule_.when);
    if (contains(rule_.cause, "{")) {
      check_template(rule_.cause);
    } else if (!has_item(cause_names(), rule_.cause)) {
      fail("unknown cause '" + rule_.cause + "'; `linkdoctor rules` lists the causes");
    }
    for (const FactName& fact : rule_.group_by) check_fact(fact);
    for (const std::string& id : rule_.explains) add_fields(id);
    check_conditions(rule_.explains_when);
    check_wording(rule_.summary);
    for (const Statement& statement : rule_.evidence) check_statement(statement);
    for (const Statement& statement : rule_.fixes) check_statement(statement);
    return std::move(warnings_);
  }

 private:
  [[noreturn]] void fail(const std::string& reason) const {
    place_.fail("rule '" + rule_.id + "': " + reason);
  }

  const MessageKind& kind(const std::string& id) const {
    const MessageKind* known = knowledge_.catalogs().kind(id);
    if (known == nullptr) fail("unknown message id '" + id + "'");
    return *known;
  }

  void add_fields(const std::string& id) {
    for (const std::string& field : kind(id).fields) fields_.push_back(field);
  }

  void check_fact(const FactName& fact) const {
    if (fact.source == FactName::Source::step_fields &&
        !kind(fact.message_id).has_field(fact.key)) {
      fail("unknown fact '" + fact.text + "'");
    }
    if (fact.source == FactName::Source::unknown ||
        (fact.source == FactName::Source::field && !has_item(fields_, fact.key))) {
      fail("unknown fact '" + fact.text + "'");
    }
    for (const std::string& filter : fact.filters) {
      if (!is_filter(filter)) fail("unknown filter '" + filter + "'");
    }
  }

  void check_test(const Test& test) const {
    for (const std::optional<Pattern>& pattern : {test.matches, test.all_match}) {
      if (pattern && !pattern->error().empty()) fail("bad expression: " + pattern->error());
    }
    if (test.same_as) check_fact(*test.same_as);
    for (const Test& inner : test.must_fail) check_test(inner);
  }

  void check_values(const FactName& fact, const Test& test) {
    for (const Test& inner : test.must_fail) check_values(fact, inner);
    if (!test.one_of || !fact.filters.empty()) return;
    const bool is_message_id =
        is_one_of(fact.text, {"message.id", "step.messages", "log.messages"});
    const Strings choices = values_of_fact(fact.text);
    for (const std::string& value : *test.one_of) {
      if (is_message_id ? knowledge_.catalogs().kind(value) != nullptr
                        : choices.empty() || has_item(choices, value))
        continue;
      warnings_.push_back({std::string(place_.path) + ":" + std::to_string(place_.line), fact.text,
                           value, is_message_id ? Strings{"catalogs/ids/*.toml"} : choices});
    }
  }

  void check_conditions(const Conditions& conditions) {
    for (const Condition& condition : conditions) {
      check_fact(condition.fact);
      check_test(condition.test);
      check_values(condition.fact, condition.test);
      fields_.insert(fields_.end(), condition.test.captured.begin(), condition.test.captured.end());
    }
  }

  void check_template(std::string_view text) const {
    for (const std::string& placeholder : placeholders_of(text)) {
      std::string_view name = placeholder;
      strip_prefix(name, "all.");
      if (!is_one_of(name, {"count", "symbol_count"})) check_fact(FactName(name));
    }
  }

  void check_wording(const Wording& wording) const {
    for (const auto& [language, text] : wording.texts()) check_template(text);
  }

  void check_statement(const Statement& statement) {
    place_.line = statement.line;
    check_conditions(statement.when);
    check_wording(statement.text);
    if (!statement.action) return;
    const Action& action = *statement.action;
    const auto known = knowledge_.actions().actions.find(action.name);
    if (known == knowledge_.actions().actions.end()) fail("unknown action '" + action.name + "'");
    if (statement.text.empty() && known->second.text.empty()) fail("'en' is missing");
    for (const std::string& argument : known->second.arguments) {
      if (!action.arguments.contains(argument)) fail(action.name + " needs '" + argument + "'");
    }
    for (const auto& [name, value] : action.arguments) {
      if (!has_item(known->second.arguments, name)) fail(action.name + " takes no '" + name + "'");
      check_template(value);
    }
  }

  const Rule& rule_;
  const Knowledge& knowledge_;
  DataNode place_;
  std::vector<RuleWarning> warnings_;
  Strings fields_ = {"origin", "source", "source_line", "function", "mangled"};
};

}  // namespace

std::vector<RuleWarning> check_rule(const Rule& rule, const Knowledge& knowledge) {
  return RuleCheck(rule, knowledge).run();
}

}  // namespace linkdoctor
