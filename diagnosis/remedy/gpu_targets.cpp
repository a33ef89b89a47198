#include "diagnosis/remedy/gpu_targets.h"

#include "common/pattern.h"
#include "parsers/commands/rewrite.h"

namespace linkdoctor {
namespace {

const Pattern& target_pattern() {
  static const Pattern target(R"((sm|compute|lto)_(\d+)[a-z]?)");
  return target;
}

bool is_target_option(const Argument& argument) {
  return is_one_of(argument.name, {"-arch", "--gpu-architecture", "-code", "--gpu-code", "-gencode",
                                   "--generate-code"});
}

}  // namespace

long gpu_target_in(std::string_view text) {
  const auto match = target_pattern().search(text);
  return match ? to_number((*match)[2]).value_or(0) : 0;
}

void set_gpu_target(const GpuTargetEdit& edit, Command& command) {
  if (std::none_of(command.arguments.begin(), command.arguments.end(), is_target_option)) {
    append_options(command, edit.words());
    return;
  }
  const long wanted = gpu_target_in("sm_" + edit.architecture);
  // What only 90a has, no other target has.
  const bool is_exact = !to_number(edit.architecture);
  Strings seen;
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    if (!is_target_option(command.arguments[i])) continue;
    const long target = gpu_target_in(command.arguments[i].value);
    if (target != 0 && (is_exact || (edit.is_lower ? target > wanted : target < wanted)))
      set_value(
          command, i,
          target_pattern().replace_all(command.arguments[i].value, "\\1_" + edit.architecture));
    const std::string option = command.arguments[i].name + command.arguments[i].value;
    if (has_item(seen, option)) replace_argument(command, i--, {});
    seen.push_back(option);
  }
}

}  // namespace linkdoctor
