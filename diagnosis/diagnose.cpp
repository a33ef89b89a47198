#include "diagnosis/diagnose.h"

#include "common/paths.h"
#include "diagnosis/probes/log/probes.h"
#include "diagnosis/remedy/planner.h"

namespace linkdoctor {
namespace {

// The full path of a source that a message names. Empty if that cannot be told.
std::string path_of_source(const std::string& source, const Context& context) {
  if (source.empty()) return "";
  if (context.machine != nullptr && !is_absolute_path(source))
    return context.machine->find_source(source);
  // A linker names a source as its object does: without its folder.
  if (file_name(source) == source) return "";
  const std::string path = normal_path(join_path(context.step.failure.directory, source));
  return is_absolute_path(path) ? path : "";
}

}  // namespace

Report diagnose(const Inquiry& inquiry, const Examiner& examine) {
  const LogFacts log_facts = facts_of(inquiry.log);
  std::vector<std::unique_ptr<Examination>> examinations;
  std::vector<SharedFacts> steps;
  steps.reserve(inquiry.log.failures.size());
  for (const Failure& failure : inquiry.log.failures) {
    Examination& examination = *examinations.emplace_back(examine(failure));
    const Step& step = examination.step();
    steps.push_back({step, log_probes(step, log_facts, inquiry.knowledge)});
    examination.add_probes(steps.back().probes);
  }
  Report report;
  for (auto& [finding, index, error] : find_causes(inquiry, steps)) {
    const Context context{steps[index].step, *error, inquiry.knowledge,
                          examinations[index]->machine()};
    finding.errors.source_path = path_of_source(finding.errors.source.file, context);
    plan_remedies(finding, context);
    report.findings.push_back(std::move(finding));
  }
  report.note_limits(inquiry.log.limits);
  return report;
}

}  // namespace linkdoctor
