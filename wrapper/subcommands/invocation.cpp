#include "wrapper/subcommands/invocation.h"

#include "common/input_error.h"
#include "diagnosis/report/masking.h"
#include "diagnosis/report/render.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/report_file.h"

namespace linkdoctor {

Invocation::Invocation(const Options& given)
    : options(given),
      knowledge(given.language, given.rule_directories, &local_files()),
      rules(knowledge) {}

Report Invocation::for_showing(Report report) const {
  for (const RuleWarning& warning : rules.warnings()) {
    report.notes.push_back(
        phrases().say("impossible-value", {{"place", warning.place},
                                           {"fact", warning.fact},
                                           {"value", warning.value},
                                           {"choices", join(warning.choices, ", ")}}));
  }
  return masked(std::move(report), Secrets(environment_entries()), phrases());
}

std::string Invocation::rendered(const Report& shown) const {
  return render(shown, options.format, phrases(), {options.color, options.width});
}

int Invocation::finish(Report report) const {
  report = for_showing(std::move(report));
  write_output(rendered(report));
  if (report.findings.empty()) return 0;
  if (!options.report_file.empty() &&
      !append_report(options.report_file, render_json(report, true))) {
    throw InputError("cannot append to the report '" + options.report_file + "'");
  }
  return 1;
}

}  // namespace linkdoctor
