#include "diagnosis/probes/log/probes.h"

namespace linkdoctor {
namespace {

IntrinsicFacts intrinsic_facts(const Step& step, const Diagnostic& message,
                               const IntrinsicTable& table) {
  const Symbol* symbol = step.names.symbol(message);
  const std::string_view name = symbol != nullptr ? symbol->plain : message.field("name");
  return {table.architecture(name, message.text + "\n" + join(message.details, "\n"))};
}

std::string_view option_family_of(std::string_view tool) {
  if (is_one_of(tool, {"ld", "gold", "lld", "mold"})) return "gnu-ld";
  return is_one_of(tool, {"link", "lld-link"}) ? "msvc-link" : tool;
}

// GNU linkers take any unknown option that starts with -f for -f itself, and name only that.
std::string_view written_option(const Step& step, std::string_view printed) {
  if (printed != "-f") return printed;
  const Command& command = step.command;
  for (const Argument& argument : command.arguments) {
    const bool is_for_linker = argument.for_linker || command.is_linker();
    if (is_for_linker && argument.name.starts_with("-f") && argument.name != "-fatal-warnings")
      return argument.name;
  }
  return printed;
}

OptionFacts option_facts(const Step& step, const Diagnostic& message, const OptionTable& table) {
  const std::string_view option = written_option(step, message.field("option"));
  const OptionAdvice advice =
      table.advice(option, option_family_of(message.tool)).value_or(OptionAdvice());
  return {.written = std::string(option),
          .replacement = advice.replacement,
          .meant_for = advice.meant_for,
          .droppable = advice.droppable};
}

CodeFacts code_facts(const Diagnostic& message, const Knowledge& knowledge) {
  if (message.code.empty()) return {};  // And the table need not be read.
  const auto code = knowledge.codes().codes.find(message.code);
  if (code == knowledge.codes().codes.end()) return {};
  return {code->second.cause, sentence(code->second.meaning), sentence(code->second.advice)};
}

KnownFacts known_facts(const Diagnostic& message, const KnownErrorTable& table) {
  const KnownErrorRow* row = table.find(message);
  if (row == nullptr) return {};
  return {row->kind, row->version, sentence(row->advice), sentence(row->other_advice)};
}

}  // namespace

void add_table_probes(const Step& step, const Knowledge& knowledge, Probes& probes) {
  probes.add([&](const Diagnostic& message) {
    return intrinsic_facts(step, message, knowledge.intrinsics());
  });
  probes.add(
      [&](const Diagnostic& message) { return option_facts(step, message, knowledge.options()); });
  probes.add([&](const Diagnostic& message) { return code_facts(message, knowledge); });
  probes.add(
      [&](const Diagnostic& message) { return known_facts(message, knowledge.known_errors()); });
}

}  // namespace linkdoctor
