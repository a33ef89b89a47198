// Which of the rules that match an error takes it. The higher level wins. Within a level, a rule
// names the more general ones that it `overrides`, so each decision stands beside the rule that it
// is about. Two that match with nothing between them are a tie: still settled, so that a report is
// always the same, but a fault in the rules, which the tests look for.
//
// A user's rule may give a number in place of a level. It comes before a level of equal number.
#pragma once

#include <vector>

#include "diagnosis/engine/rule.h"

namespace linkdoctor {

void rank_rules(std::vector<const Rule*>& rules);  // Strongest first.

// Whether `holder` keeps a message that `explainer` would explain. At the same level, `overrides`
// decides, and else the explainer's `explains_peers`.
bool outranks(const Rule& holder, const Rule& explainer);

// Whether nothing puts `winner` before `other`. `rivals` are the rules for their message.
bool is_tie(const Rule& winner, const Rule& other, const std::vector<const Rule*>& rivals);

}  // namespace linkdoctor
