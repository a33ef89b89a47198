#include "diagnosis/remedy/planner.h"

#include "diagnosis/remedy/action_values.h"
#include "diagnosis/remedy/targets/targets.h"

namespace linkdoctor {
namespace {

constexpr size_t most_remedies = 3;

// Nothing if there is nothing to say, as for a library that this platform does not have.
std::optional<Text> usual_text(const Remedy& remedy, const Context& context) {
  if (std::holds_alternative<InstallPackage>(remedy.action) && remedy.plan.changes.empty())
    return std::nullopt;
  const Wording& wording = context.knowledge.actions().of(remedy.action).text;
  const ActionValues values = values_of(remedy.action, context);
  Blanks blanks;
  for (const std::string& name : placeholders_of(wording.english())) {
    const auto found = values.find(name);
    if (found == values.end() || found->second.empty()) return std::nullopt;
    blanks.push_back({name, join(found->second, " ")});
  }
  return sentence(wording, std::move(blanks));
}

}  // namespace

Plan plan_for(const Action& action, const Context& context) {
  if (std::holds_alternative<Advice>(action)) return {};
  Plan plan = command_plan(action, context);
  std::optional<Change> change = shell_change(action, context);
  if (!change) change = file_change(action, context);
  if (change) plan.changes.insert(plan.changes.begin(), std::move(*change));
  plan.shell = context.step.shell();
  return plan;
}

void plan_remedies(Finding& finding, const Context& context) {
  std::vector<Remedy> kept;
  for (Remedy& remedy : finding.remedies) {
    if (kept.size() == most_remedies) break;
    remedy.plan = plan_for(remedy.action, context);
    if (!remedy.text) remedy.text = usual_text(remedy, context);
    if (remedy.text) kept.push_back(std::move(remedy));
  }
  finding.remedies = std::move(kept);
}

}  // namespace linkdoctor
