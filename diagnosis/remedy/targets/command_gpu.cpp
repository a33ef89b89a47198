#include "diagnosis/remedy/gpu_targets.h"
#include "diagnosis/remedy/targets/command.h"

namespace linkdoctor {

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

Plan CommandTarget::operator()(const SetGpuArchitecture& action) const {
  const bool is_lower =
      gpu_target_in(context_.error.text) > gpu_target_in("sm_" + action.architecture);
  const bool as_gencode =
      command_.tool != Tool::nvcc || command_.has({"-gencode", "--generate-code"});
  return {{GpuTargetEdit{action.architecture, is_lower, as_gencode}}, takes_gpu_options()};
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
