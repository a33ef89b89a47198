// What the formats for people have in common.
#pragma once

#include <string>
#include <string_view>

#include "diagnosis/finding.h"
#include "diagnosis/knowledge/wording.h"

namespace linkdoctor {

// More than ten would not fit a screen, or GitHub's limit on annotations. JSON has them all.
inline size_t findings_shown(const Report& report) {
  return report.shows_all ? report.findings.size() : std::min<size_t>(report.findings.size(), 10);
}

// One line with nothing that a terminal, a CI runner or MSBuild would act on: control characters
// are spelled out, workflow commands are broken, and "error:" loses its colon.
std::string inert(std::string_view text);

// At most `width` columns, ending in an ellipsis if it was cut.
std::string shortened(std::string_view text, size_t width);

std::string headline(const Report& report, const Phrases& phrases);        // 6 errors, 1 cause
std::string errors_label(const Finding& finding, const Phrases& phrases);  // errors, or warnings
std::string errors_line(const Finding& finding, const Phrases& phrases);  // a, b and 3 more, from x
// known-library, likely; beside other findings also its number of errors.
std::string verdict(const Finding& finding, const Report& report, const Phrases& phrases);
std::string command_introduction(const CorrectedCommand& command, const Phrases& phrases);
std::string command_line(const CorrectedCommand& command);

// The report's notes, after one on the findings that are not shown.
Strings closing_notes(const Report& report, const Phrases& phrases);

}  // namespace linkdoctor
