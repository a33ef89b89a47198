#include "common/paths.h"
#include "diagnosis/probes/step_files.h"

namespace linkdoctor {
namespace {

// A table id gives a better snippet than a bare name does, when it comes to the same words.
std::string library_to_link(const Step& step, const Definition& definition) {
  const Library* library = definition.library;
  if (library == nullptr) return definition.link;
  const bool is_same = library->link_words(step.family) == Strings{definition.link};
  const bool is_flag = !library->value("flag").empty() && step.command.tool == Tool::gnu_driver;
  return is_same || is_flag ? std::string(library->value("id")) : definition.link;
}

// link.exe only warns of -lz, and goes on without it.
std::string ignored_option_for(const Command& command, const Definition& definition) {
  const std::string option = "-l" + library_name(definition.file);
  return command.is_msvc() && has_item(command.words, option) ? option : "";
}

DefinitionFacts definition_facts(StepFiles& files, const Diagnostic& message) {
  const Step& step = files.step;
  DefinitionFacts facts;
  const OpenedLink* opened = step.names.symbol(message) != nullptr ? files.opened() : nullptr;
  if (opened == nullptr) return facts;
  const Definition& definition = files.definition(message);
  const Reference& reference = opened->reference(message);
  facts.state = definition.state;
  facts.file = definition.file;
  facts.title = definition.library != nullptr ? definition.library->value("name")
                                              : file_name(definition.file);
  facts.ignored_option = ignored_option_for(step.command, definition);
  facts.input = definition.input;
  facts.input_file = definition.input_file;
  facts.link = definition.state == DefinitionState::not_linked ? library_to_link(step, definition)
                                                               : definition.link;
  facts.replacement = definition.replacement;
  facts.target = definition.target;
  facts.difference = definition.difference;
  facts.convention = definition.convention;
  facts.alternatives = definition.alternatives;
  // As one text, since wording cuts a list short.
  if (definition.state == DefinitionState::rivals)
    facts.rivals = join(definition.alternatives, ", ");
  facts.wanted = reference.symbol.name;
  if (reference.user != nullptr) facts.user = opened->link().shown(*reference.user);
  const Library* library = step.names.library(message);
  facts.in_its_library =
      library != nullptr && !definition.file.empty() && library->has_file(definition.file);
  return facts;
}

EntryFacts entry_facts(StepFiles& files) {
  EntryFacts facts;
  const OpenedLink* opened = files.opened();
  if (opened == nullptr) return facts;
  const Link& link = opened->link();
  for (const LinkInput& input : link.inputs()) {
    if (link.is_load() ? &input != link.inputs().data() : !input.is_object()) continue;
    for (const Module& module : input.binary.modules) {
      for (const BinarySymbol& raw : module.symbols) {
        const Symbol symbol = parse_symbol_of(raw, module);
        if (!raw.defined || !is_entry_name(symbol.base)) continue;
        facts.defined = symbol.plain;
        facts.file = link.shown(input);
        facts.mangled = symbol.is_cxx();
        facts.local = !is_offered(raw, input.binary.kind);
        return facts;
      }
    }
  }
  facts.none = true;
  return facts;
}

}  // namespace

void add_definition_probes(StepFiles& files, Probes& probes) {
  probes.add([&files](const Diagnostic& message) { return definition_facts(files, message); });
  probes.add([&files](const Diagnostic&) { return entry_facts(files); });
}

}  // namespace linkdoctor
