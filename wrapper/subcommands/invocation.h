#pragma once

#include "diagnosis/engine/engine.h"
#include "diagnosis/report/reporter.h"
#include "wrapper/options.h"

namespace linkdoctor {

// What every subcommand begins and ends with.
struct Invocation {
  explicit Invocation(const Options& given);  // Throws InputError for a faulty rule file.

  Inquiry inquiry(const Log& log) { return {log, knowledge, rules, options.warnings}; }

  // The report as it may leave this process: without secrets, and with the warnings about the
  // user's rules.
  Printout printout(Report report, bool with_json_line) const;

  // Prints the report, appends it to --report, and returns the exit status.
  int finish(Report report) const;

  void warn(const Text& text) const;  // On standard error.

  const Options& options;
  Knowledge knowledge;
  RuleSet rules;
  Reporter reporter;
};

}  // namespace linkdoctor
