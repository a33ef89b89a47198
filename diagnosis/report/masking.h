#pragma once

#include "diagnosis/finding.h"
#include "diagnosis/knowledge/wording.h"
#include "parsers/commands/secrets.h"

namespace linkdoctor {

// The report as it may be shown: without the secrets of the environment, of its own command, or of
// the text that it quotes. The corrected command names a variable in place of each.
Report masked(Report report, Secrets secrets, const Phrases& phrases);

}  // namespace linkdoctor
