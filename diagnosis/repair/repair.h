#pragma once

#include "diagnosis/engine/rule_set.h"
#include "diagnosis/finding.h"
#include "diagnosis/probes/step.h"
#include "diagnosis/repair/trials.h"

namespace linkdoctor {

// Diagnoses our own child, a compiler or linker that failed by itself, and corrects its command
// where that is the fix. With a runner the correction is tried, and whatever it uncovers is
// diagnosed in turn. `situation` must have its command and an inspector.
Report diagnose_and_repair(const Situation& situation, RuleSet& rules, const TrialPermit& permit);

}  // namespace linkdoctor
