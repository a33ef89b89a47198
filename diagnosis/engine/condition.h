#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/pattern.h"
#include "diagnosis/engine/facts.h"

namespace linkdoctor {

// What a fact must be. docs/writing-rules.md has the notation.
struct Test {
  std::optional<Strings> one_of;
  std::optional<bool> present;
  std::optional<Pattern> matches;
  std::optional<Pattern> all_match;
  std::optional<long> at_least;
  std::optional<long> at_most;
  std::optional<FactName> same_as;
  std::vector<Test> must_fail;
  Strings captured;  // The names of the groups in `matches`.
};

struct Condition {
  FactName fact;
  Test test;
};

// A rule's `when`: all must hold.
using Conditions = std::vector<Condition>;

// Takes null for a table that is absent. Throws InputError.
Conditions read_conditions(const DataNode* table);

// Adds the groups that the conditions capture.
bool all_hold(const Conditions& conditions, Facts& facts, Captures& captures);

}  // namespace linkdoctor
