#include "diagnosis/remedy/targets/command.h"

namespace linkdoctor {
namespace {

const Command& usual_link(ToolFamily family) {
  static const Command msvc = parse_command({"link"});
  static const Command gnu = parse_command({"cc"});
  return family == ToolFamily::msvc ? msvc : gnu;
}

// For a step that shows no compile.
Tool usual_compiler(const Context& context) {
  if (is_one_of(context.error.tool, {"nvcc", "ptxas"})) return Tool::nvcc;
  const bool is_cl =
      context.step.family == ToolFamily::msvc && context.step.command.tool != Tool::gnu_driver;
  return is_cl ? Tool::msvc_driver : Tool::gnu_driver;
}

}  // namespace

// A linker that a driver started is not the command that the user can change.
CommandTarget::CommandTarget(const Context& context)
    : context_(context),
      is_known_(context.step.command.tool != Tool::unknown &&
                !has_temporary_inputs(context.step.command)),
      command_(is_known_ ? context.step.command : usual_link(context.step.family)),
      links_(is_known_ && command_.links()),
      compiles_(!command_.values(ArgumentKind::source).empty()),
      compiler_(compiles_ ? command_.tool : usual_compiler(context)) {}

Plan CommandTarget::edit(ArgumentEdit change, bool is_for_failed_command) {
  return {{std::move(change)}, is_for_failed_command};
}

Strings CommandTarget::spellings_of(std::initializer_list<std::string_view> names) const {
  return spellings_where([&](const Argument& argument) { return is_one_of(argument.name, names); });
}

Plan command_plan(const Action& action, const Context& context) {
  return std::visit(CommandTarget(context), action);
}

}  // namespace linkdoctor
