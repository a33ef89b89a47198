#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/pattern.h"
#include "common/version.h"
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
  std::optional<Version> first_version;
  std::optional<Version> last_version;
  std::optional<FactName> same_as;
  std::vector<Test> must_fail;
  Strings captured;  // The names of the groups in `matches`.
};

struct Condition {
  FactName fact;
  Test test;
};

// A `when` table: all of its conditions must hold, and one of the tables under `any`, if it has
// that.
struct Conditions {
  std::vector<Condition> all;
  std::vector<Conditions> any;

  bool empty() const { return all.empty() && any.empty(); }
  bool need_files() const;  // They cannot hold without a fact from files.
};

// Takes null for a table that is absent. Throws InputError.
Conditions read_conditions(const DataNode* table);

// Adds the groups that the conditions capture.
bool all_hold(const Conditions& conditions, Facts& facts, Captures& captures);

}  // namespace linkdoctor
