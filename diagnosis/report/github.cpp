// GitHub Actions' workflow commands: one annotation for each finding.
#include "diagnosis/report/outline.h"
#include "diagnosis/report/render.h"

namespace linkdoctor {
namespace {

std::string data(const Strings& rows) {
  Strings escaped;
  for (const std::string& row : rows) escaped.push_back(replace_all(inert(row), "%", "%25"));
  return join(escaped, "%0A");
}

// The runner cuts a longer message wherever it happens to be.
constexpr size_t longest_message = 4096;

// Leaves out the rows that would be cut: half a command is worse than none.
Strings fitting(const Strings& rows) {
  Strings kept;
  size_t size = 0;
  for (const std::string& row : rows) {
    const size_t needed = inert(row).size() + 1;
    const bool fits = size + needed < longest_message;
    if (size + 4 < longest_message) kept.push_back(fits ? row : "…");
    size += fits ? needed : 4;
  }
  return kept;
}

std::string property(const std::string& value) {
  return replace_all(replace_all(data({value}), ":", "%3A"), ",", "%2C");
}

Strings body(const Finding& finding, const Phrases& phrases) {
  Strings rows = finding.listing;
  if (rows.empty())
    rows.push_back(errors_label(finding, phrases) + ": " + errors_line(finding, phrases));
  for (const std::string& evidence : finding.evidence) {
    rows.push_back(phrases.say("label-why") + ": " + evidence);
  }
  for (const Fix& fix : finding.fixes) {
    rows.push_back(phrases.say("label-fix") + ": " + fix.text);
    for (const std::string& row : split(fix.snippet, '\n')) rows.push_back("    " + row);
  }
  return rows;
}

std::string annotation(const Finding& finding, const Phrases& phrases) {
  std::string out = finding.error_count > 0 ? "::error " : "::warning ";
  // The runner makes a full path relative to the checkout, and takes any other to be so already.
  const std::string& file = finding.source_path.empty() ? finding.source : finding.source_path;
  const bool has_file = !file.empty() && !file.starts_with("..");
  if (has_file) out += "file=" + property(file) + ",";
  if (has_file && !finding.source_line.empty())
    out += "line=" + property(finding.source_line) + ",";
  return out + "title=" + property(finding.summary) + "::" + data(fitting(body(finding, phrases))) +
         "\n";
}

std::string notice(const Strings& rows) {
  return "::notice title=linkdoctor::" + data(fitting(rows)) + "\n";
}

}  // namespace

std::string render_github(const Report& report, const Phrases& phrases) {
  std::string out = report.listing.empty() ? "" : notice(report.listing);
  for (size_t i = 0; i < findings_shown(report); ++i) {
    out += annotation(report.findings[i], phrases);
  }
  if (const auto& command = report.corrected_command) {
    const Strings rows = {command_introduction(*command, phrases), command_line(*command)};
    out += fitting(rows) == rows
               ? notice(rows)
               : notice({rows[0], phrases.say("command-in-log")}) + inert(rows[1]) + "\n";
  }
  const Strings notes = closing_notes(report, phrases);
  return notes.empty() ? out : out + notice(notes);
}

}  // namespace linkdoctor
