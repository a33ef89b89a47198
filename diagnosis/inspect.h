#pragma once

#include "diagnosis/diagnose.h"
#include "diagnosis/inspection/workspace.h"

namespace linkdoctor {

// Diagnoses a log that was made on this machine, and reads the files that it names. `wrapped` is
// our own child, if the log is its output.
Report inspect(const Inquiry& inquiry, Inspector& inspector, const Command* wrapped = nullptr);

}  // namespace linkdoctor
