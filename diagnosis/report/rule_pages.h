#pragma once

#include <string>
#include <vector>

#include "diagnosis/engine/rule_set.h"
#include "diagnosis/report/language.h"

namespace linkdoctor {

// What `linkdoctor rules NAME` shows. A rule's wording has no error to be filled from here, so
// {library.name} is shown as <library.name>.
class RulePages {
 public:
  RulePages(RuleSet& rules, const Knowledge& knowledge, const Language& language, std::string name);

  bool is_empty() const { return chosen_.empty() && code_ == nullptr; }
  std::string as_text(size_t width) const;
  std::string as_json() const;

 private:
  using Cases = RuleSet::Rules;  // Of one rule.

  std::string unfilled(const Wording& wording) const;
  std::string unfilled(const ActionTemplate& action) const;
  std::string meaning_of(const std::string& cause) const;
  std::string list_from(size_t first) const;
  std::string rule_page(const Cases& cases) const;
  std::string code_page(size_t width) const;
  std::vector<Cause> causes_of_code() const;

  const Knowledge& knowledge_;
  const Language& language_;
  std::string name_;
  const CodeMeaning* code_ = nullptr;
  Strings messages_of_code_;
  std::vector<Cases> chosen_;
};

}  // namespace linkdoctor
