// An action as edits to a command line. A log may show no command, or a link where the action is
// for a compile. The edits are then spelled for the tool that would take them, so that they can be
// printed, and the plan says that they are not for the command that failed.
#pragma once

#include "diagnosis/remedy/targets/targets.h"
#include "parsers/commands/rewrite.h"

namespace linkdoctor {

class CommandTarget {
 public:
  explicit CommandTarget(const Context& context);

  // Inputs
  Plan operator()(const LinkLibrary& action) const;
  Plan operator()(const MoveLibrary& action) const;
  Plan operator()(const GroupLibraries& action) const;
  Plan operator()(const AddInput& action) const;
  Plan operator()(const AddSource& action) const;
  Plan operator()(const ReplaceInput& action) const;
  Plan operator()(const RemoveInput& action) const;

  // Options
  Plan operator()(const AddIncludeDirectory& action) const;
  Plan operator()(const DefineMacro& action) const;
  Plan operator()(const AddCompileFlag& action) const;
  Plan operator()(const PositionIndependent& action) const;
  Plan operator()(const SetCxxStandard& action) const;
  Plan operator()(const SetRuntime& action) const;
  Plan operator()(const AddLinkFlag& action) const;
  Plan operator()(const AddLibraryDirectory& action) const;
  Plan operator()(const SetSubsystem& action) const;
  Plan operator()(const SetSysroot& action) const;
  Plan operator()(const UseLinker& action) const;
  Plan operator()(const LinkAsCxx& action) const;
  Plan operator()(const RemoveFlag& action) const;
  Plan operator()(const ReplaceFlag& action) const;

  // GPU code
  Plan operator()(const AddCudaFlag& action) const;
  Plan operator()(const SeparableCompilation& action) const;
  Plan operator()(const SetGpuArchitecture& action) const;
  Plan operator()(const DeviceLink& action) const;

  // The rest change no command.
  template <typename Other>
  Plan operator()(const Other&) const {
    return {};
  }

 private:
  static Plan edit(ArgumentEdit change, bool is_for_failed_command);

  template <typename Test>
  Strings spellings_where(Test test) const;
  Strings spellings_of(std::initializer_list<std::string_view> names) const;

  Plan add_compile_flags(Strings removed, const Strings& flags) const;
  Plan add_link_flags(const Strings& flags) const;
  Plan replace_flag(std::string_view flag, Strings with) const;
  bool takes_gpu_options() const;

  const Context& context_;
  bool is_known_;
  const Command& command_;  // If it is not known, an empty one for the usual tool.
  bool links_;
  bool compiles_;
  Tool compiler_;
};

template <typename Test>
Strings CommandTarget::spellings_where(Test test) const {
  Strings spellings;
  for (const Argument& argument : command_.arguments) {
    if (test(argument)) add_once(spellings, spelling_of(argument, command_));
  }
  return spellings;
}

}  // namespace linkdoctor
