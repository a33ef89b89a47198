#include "common/pattern.h"
#include "diagnosis/repair/edit.h"
#include "parsers/commands/rewrite.h"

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

// Targets on the wrong side of the new one give way to it, and the others stay.
bool set_architecture(const Edit& edit, Command& command) {
  const std::string& number = edit.argument("architecture");
  const long wanted = to_number(number).value_or(0);
  const bool lowers =
      edit.finding.cause == "gpu-architecture" && target_in(edit.finding.message) > wanted;
  if (std::none_of(command.arguments.begin(), command.arguments.end(), is_target_option)) {
    append_options(command, {"-arch=sm_" + number});
    return true;
  }
  Strings seen;
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    if (!is_target_option(command.arguments[i])) continue;
    const long target = target_in(command.arguments[i].value);
    if (target != 0 && (lowers ? target > wanted : target < wanted)) {
      set_value(command, i,
                target_pattern().replace_all(command.arguments[i].value, "\\1_" + number));
    }
    const std::string option = command.arguments[i].name + command.arguments[i].value;
    if (has_item(seen, option)) replace_argument(command, i--, {});
    seen.push_back(option);
  }
  return true;
}

// nvcc does the device link by itself, for the targets that the objects were built for.
bool link_with_nvcc(const Edit& edit, Command& command) {
  if (command.tool != Tool::gnu_driver || !command.links() ||
      edit.workspace.files().find_program("nvcc").empty())
    return false;
  Strings words;
  Strings targets;
  for (const Argument& argument : command.arguments) {
    Strings tokens;
    for (const Span& span : argument.spans)
      tokens.push_back(command.words[span.word].substr(span.offset, span.length));
    const bool is_for_host =
        (argument.kind == ArgumentKind::harmless || argument.kind == ArgumentKind::unknown) &&
        !is_one_of(argument.name, {"-shared", "-g", "-O", "-std", "-D"});
    if (argument.for_linker || is_for_host)
      tokens = {argument.for_linker ? "-Xlinker" : "-Xcompiler", join(tokens, ",")};
    words.insert(words.end(), tokens.begin(), tokens.end());
    if (argument.kind != ArgumentKind::input) continue;
    const BinaryQuery query{.wanted = [](std::string_view) { return false; }, .device_code = true};
    for (const Module& module : edit.workspace.read(argument.value, query).modules) {
      for (const std::string& target : module.gpu_targets) {
        if (target.starts_with("sm_")) add_once(targets, target.substr(3));
      }
    }
  }
  for (const std::string& target : targets)
    words.push_back("-gencode=arch=compute_" + target + ",code=sm_" + target);
  if (command.makes_shared_library()) words.insert(words.end(), {"-Xcompiler", "-fPIC"});
  command.program = "nvcc";
  command.tool = Tool::nvcc;
  command.words.clear();
  insert_words(command, 0, words);
  return true;
}

}  // namespace

bool edit_for_gpu(const Edit& edit, Command& command) {
  const std::string& name = edit.action.name;
  if (name == "device-link") return link_with_nvcc(edit, command);
  // A link changes no object's GPU code, but must itself name a target that nvcc knows.
  const bool is_refused_target = edit.finding.rule.starts_with("gpu-target-");
  if (command.tool != Tool::nvcc ||
      (command.values(ArgumentKind::source).empty() && !is_refused_target))
    return false;
  if (name == "set-gpu-architecture") return set_architecture(edit, command);
  if (name == "add-cuda-flag") append_options(command, split(edit.argument("flag"), ' '));
  if (name == "separable-compilation") {
    if (const Argument* off = command.last({"-rdc", "--relocatable-device-code"})) {
      replace_argument(command, static_cast<size_t>(off - command.arguments.data()), {});
    }
    append_options(command, {"-rdc=true"});
  }
  return name == "add-cuda-flag" || name == "separable-compilation";
}

}  // namespace linkdoctor
