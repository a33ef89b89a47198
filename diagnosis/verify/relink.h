#pragma once

#include "diagnosis/inspect.h"
#include "diagnosis/verify/trials.h"

namespace linkdoctor {

// Diagnoses our own child, a compiler or linker that failed by itself, and corrects its command
// where that is the fix. With a runner the correction is tried, and whatever it uncovers is
// diagnosed in turn.
Report diagnose_and_relink(const Inquiry& inquiry, Inspector& inspector, const Command& failed,
                           const TrialPermit& permit);

}  // namespace linkdoctor
