#pragma once

#include <string>
#include <vector>

#include "diagnosis/engine/rule.h"
#include "diagnosis/knowledge/knowledge.h"

namespace linkdoctor {

// Throws InputError if the rule names a cause, message, fact or action that does not exist, or has
// a bad expression. Returns a note for each test of a value that its fact cannot have. Such a rule
// of the user's still loads; the tests refuse one of ours.
std::vector<Text> check_rule(const Rule& rule, const Knowledge& knowledge);

}  // namespace linkdoctor
