#pragma once

#include <vector>

#include "diagnosis/engine/rule.h"
#include "diagnosis/engine/temporary_objects.h"
#include "diagnosis/knowledge/knowledge.h"
#include "diagnosis/model/finding.h"

namespace linkdoctor {

struct Member {
  SharedFacts* shared;
  const Diagnostic* message;
  const Rule* rule;  // The case that it met. Null if no rule explains it.
};

// The messages that will make one finding.
struct Group {
  std::vector<Member> members;    // Those that the rule matched; never empty.
  std::vector<Member> explained;  // Those that follow from them.
  bool is_reported = false;
};

// Makes a finding of a group: it picks the evidence and fixes that apply, and gathers the facts
// that they mention.
class Describer {
 public:
  explicit Describer(const Knowledge& knowledge) : knowledge_(knowledge) {}

  Finding describe(const Group& group);

 private:
  Errors errors_of(const Group& group);

  const Knowledge& knowledge_;
  TemporaryObjects temporary_objects_;
};

}  // namespace linkdoctor
