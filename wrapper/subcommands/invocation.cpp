#include "wrapper/subcommands/invocation.h"

#include "common/input_error.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/report_file.h"

namespace linkdoctor {

Invocation::Invocation(const Options& given)
    : options(given),
      knowledge(given.rule_directories, &local_files()),
      rules(knowledge),
      reporter(knowledge, given.language, given.format, {given.color, given.width}) {}

Invocation& Invocation::begin(const Options& given) {
  return *new Invocation(given);
}

Printout Invocation::printout(Report report, bool with_json_line) const {
  report.notes.insert(report.notes.end(), rules.warnings().begin(), rules.warnings().end());
  return reporter.print(std::move(report), Secrets(environment_entries()), with_json_line);
}

int Invocation::finish(Report report) const {
  const bool has_findings = !report.findings.empty();
  const bool appends = has_findings && !options.report_file.empty();
  const Printout printed = printout(std::move(report), appends);
  write_output(printed.text);
  if (appends && !append_report(options.report_file, printed.json_line))
    throw InputError("cannot append to the report '" + options.report_file + "'");
  return has_findings ? 1 : 0;
}

void Invocation::warn(const Text& text) const {
  write_error("linkdoctor: " + reporter.line(text) + "\n");
}

}  // namespace linkdoctor
