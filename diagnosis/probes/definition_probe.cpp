#include "common/paths.h"
#include "diagnosis/probes/inspected_step.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

// A table id gives a better snippet than a bare name does, when it comes to the same words.
std::string library_to_link(const Step& step, const Definition& definition) {
  const Library* library = definition.library;
  if (library == nullptr) return definition.link;
  const bool is_same = library->link_words(step.platform()) == Strings{definition.link};
  const bool is_flag = !library->value("flag").empty() && step.command().tool == Tool::gnu_driver;
  return is_same || is_flag ? std::string(library->value("id")) : definition.link;
}

// link.exe only warns of -lz, and goes on without it.
std::string ignored_option_for(const Command& command, const Definition& definition) {
  const std::string option = "-l" + library_name(definition.file);
  return command.is_msvc() && has_item(command.words, option) ? option : "";
}

void answer_definition(Step& step, const Diagnostic& message, Answers& answers) {
  InspectedStep* inspected = step.symbol(message) != nullptr ? InspectedStep::of(step) : nullptr;
  if (inspected == nullptr) return;
  const Definition& definition = inspected->definition(message);
  const Reference& reference = inspected->reference(message);
  answers.set("state", definition.state);
  answers.set("file", definition.file);
  answers.set("title", definition.library != nullptr ? definition.library->value("name")
                                                     : file_name(definition.file));
  answers.set("ignored_option", ignored_option_for(step.command(), definition));
  answers.set("input", definition.input);
  answers.set("input_file", definition.input_file);
  answers.set("link", definition.state == "not-linked" ? library_to_link(step, definition)
                                                       : definition.link);
  answers.set("replacement", definition.replacement);
  answers.set("target", definition.target);
  answers.set("difference", definition.difference);
  answers.set("convention", definition.convention);
  answers.set_list("alternatives", definition.alternatives);
  // As one text, since wording cuts a list short.
  if (definition.state == "rivals") answers.set("rivals", join(definition.alternatives, ", "));
  answers.set("wanted", reference.symbol.name);
  if (reference.user != nullptr) answers.set("user", inspected->link().shown(*reference.user));
  const Library* library = step.library(message);
  answers.set_flag("in_its_library", library != nullptr && !definition.file.empty() &&
                                         library->has_file(definition.file));
}

void answer_entry(Step& step, const Diagnostic&, Answers& answers) {
  const InspectedStep* inspected = InspectedStep::of(step);
  if (inspected == nullptr) return;
  const Link& link = inspected->link();
  for (const LinkInput& input : link.inputs()) {
    if (link.is_load() ? &input != link.inputs().data() : !input.is_object()) continue;
    for (const Module& module : input.binary.modules) {
      for (const BinarySymbol& raw : module.symbols) {
        const Symbol symbol = parse_symbol_of(raw, module);
        if (!raw.defined || !is_entry_name(symbol.base)) continue;
        answers.set("defined", symbol.plain);
        answers.set("file", link.shown(input));
        answers.set_flag("mangled", symbol.is_cxx());
        answers.set_flag("local", !is_offered(raw, input.binary.kind));
        return;
      }
    }
  }
  answers.set_flag("none", true);
}

}  // namespace

Probe definition_probe() {
  return {
      "definition",
      split("state file title ignored_option input input_file link replacement target difference "
            "convention alternatives rivals wanted user in_its_library",
            ' '),
      answer_definition, Cost::files};
}

Probe entry_probe() {
  return {"entry", split("defined file mangled local none", ' '), answer_entry, Cost::files, true};
}

}  // namespace linkdoctor
