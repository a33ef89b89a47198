#include "common/paths.h"
#include "diagnosis/probes/step_files.h"

namespace linkdoctor {
namespace {

OutputFacts output_facts(const StepFiles& files, const Diagnostic& message) {
  for (const Argument& argument : files.step.command.arguments) {
    if (argument.kind != ArgumentKind::output && argument.kind != ArgumentKind::side_output)
      continue;
    const OutputFault fault = files.workspace.why_unwritable(argument.value);
    if (fault != OutputFault::none && contains(message.text, file_name(argument.value)))
      return {fault, argument.value};
  }
  return {};
}

}  // namespace

void add_output_probe(StepFiles& files, Probes& probes) {
  probes.add([&files](const Diagnostic& message) { return output_facts(files, message); });
}

}  // namespace linkdoctor
