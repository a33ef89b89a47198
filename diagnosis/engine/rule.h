#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnosis/engine/condition.h"
#include "diagnosis/finding.h"
#include "diagnosis/knowledge/knowledge.h"

namespace linkdoctor {

// A line of evidence, or a fix.
struct Statement {
  Conditions when;
  Wording text;
  std::optional<Action> action;  // Its arguments are templates.
  size_t line = 0;
};

// docs/writing-rules.md describes each member.
struct Rule {
  std::string id;
  std::string cause;  // May be a template.
  Strings messages;
  long priority = 500;
  Confidence confidence = Confidence::likely;
  Conditions when;
  std::vector<FactName> group_by;
  Strings explains;
  Conditions explains_when;
  bool defect = false;
  Wording summary;
  std::vector<Statement> evidence;
  std::vector<Statement> fixes;

  std::string_view path;
  size_t line = 0;

  bool reads_files() const;
};

// Throws InputError for a file of the wrong shape.
std::vector<Rule> read_rules(const DataFile& file);

// A condition on a value that the fact cannot have. The rule still loads, as it always has.
struct RuleWarning {
  std::string place;
  std::string fact;
  std::string value;
  Strings choices;
};

// Throws InputError if the rule names a cause, message, fact or action that does not exist, or has
// a bad expression.
std::vector<RuleWarning> check_rule(const Rule& rule, const Knowledge& knowledge);

}  // namespace linkdoctor
