#include "common/pattern.h"
#include "diagnosis/remedy/targets/command.h"

namespace linkdoctor {
namespace {

const Pattern& target_pattern() {
  static const Pattern target(R"((sm|compute|lto)_(\d+)[a-z]?)");
  return target;
}

long target_in(std::string_view text) {
  const auto match = target_pattern().search(text);
  return match ? to_number((*match)[2]).value_or(0) : 0;
}

bool is_target_option(const Argument& argument) {
  return is_one_of(argument.name, {"-arch", "--gpu-architecture", "-code", "--gpu-code", "-gencode",
                                   "--generate-code"});
}

}  // namespace

// A link changes no object's GPU code, but must itself name a target that nvcc knows.
bool CommandTarget::takes_gpu_options() const {
  return command_.tool == Tool::nvcc &&
         (compiles_ || is_one_of(context_.error.id,
                                 {"unsupported-gpu-architecture", "gpu-architecture-undetected"}));
}

Plan CommandTarget::operator()(const AddCudaFlag& action) const {
  return edit({.added = split(action.flag, ' ')}, takes_gpu_options());
}

Plan CommandTarget::operator()(const SeparableCompilation&) const {
  return edit({spellings_of({"-rdc", "--relocatable-device-code"}), {"-rdc=true"}},
              takes_gpu_options());
}

// Targets on the wrong side of the new one give way to it, and the others stay.
Plan CommandTarget::operator()(const SetGpuArchitecture& action) const {
  const std::string& number = action.architecture;
  const Strings present = spellings_where(is_target_option);
  if (takes_gpu_options() && present.empty()) return edit({.added = {"-arch=sm_" + number}}, true);
  const long wanted = target_in("sm_" + number);
  const bool lowers = target_in(context_.error.text) > wanted;
  ArgumentEdit change;
  Strings kept = present;
  for (const Argument& argument : command_.arguments) {
    const long target = is_target_option(argument) ? target_in(argument.value) : 0;
    if (target == 0 || (lowers ? target <= wanted : target >= wanted)) continue;
    add_once(change.removed, spelling_of(argument, command_));
    const std::string moved =
        target_pattern().replace_all(spelling_of(argument, command_), "\\1_" + number);
    if (has_item(kept, moved)) continue;
    kept.push_back(moved);
    for (const std::string& token : tokens_of(argument, command_))
      change.added.push_back(target_pattern().replace_all(token, "\\1_" + number));
  }
  if (!change.removed.empty()) return edit(std::move(change), takes_gpu_options());
  return edit({.added = {"-gencode", "arch=compute_" + number + ",code=sm_" + number}}, false);
}

// nvcc does the device link by itself, for the targets that the objects were built for.
Plan CommandTarget::operator()(const DeviceLink&) const {
  const Machine* machine = context_.machine;
  if (!links_ || command_.tool != Tool::gnu_driver || machine == nullptr ||
      !machine->has_program("nvcc")) {
    return {{RunCommand{context_.step.family == ToolFamily::msvc
                            ? "nvcc -dlink *.obj -o device_link.obj"
                            : "nvcc -dlink *.o -o device_link.o"}}};
  }
  ArgumentEdit options;
  for (const std::string& input : command_.values(ArgumentKind::input)) {
    for (const std::string& target : machine->gpu_targets_of(input)) {
      if (target.starts_with("sm_"))
        add_once(options.added, "-gencode=arch=compute_" + target.substr(3) + ",code=" + target);
    }
  }
  if (command_.makes_shared_library())
    options.added.insert(options.added.end(), {"-Xcompiler", "-fPIC"});
  return {{DriverEdit{"nvcc"}, std::move(options)}, true};
}

}  // namespace linkdoctor
