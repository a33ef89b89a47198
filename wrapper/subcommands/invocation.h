#pragma once

#include "diagnosis/engine/rule_set.h"
#include "diagnosis/finding.h"
#include "wrapper/options.h"

namespace linkdoctor {

// What every subcommand begins and ends with.
struct Invocation {
  explicit Invocation(const Options& given);  // Throws InputError for a faulty rule file.

  const Phrases& phrases() const { return knowledge.phrases(); }

  // The report as it may leave this process: without secrets, and with the warnings about the
  // user's rules. Everything that is rendered has been through this.
  Report for_showing(Report report) const;
  std::string rendered(const Report& shown) const;

  // Prints the report, appends it to --report, and returns the exit status.
  int finish(Report report) const;

  const Options& options;
  Knowledge knowledge;
  RuleSet rules;
};

}  // namespace linkdoctor
