#pragma once

#include "diagnosis/model/finding.h"

namespace linkdoctor {

// The order of a report: errors with a cause first; then by confidence, by what the evidence is,
// and by the number of errors.
bool is_more_useful(const Finding& a, const Finding& b);

}  // namespace linkdoctor
