// A linker prints a symbol for people: demangled in its own way, perhaps without an underscore.
// That cannot be mangled again, but the object that needs the symbol has the true name among its
// undefined ones. `trace` finds it there, and later searches can then compare exact names.
// One printed name may stand for several: Foo::Foo() is both _ZN3FooC1Ev and _ZN3FooC2Ev.
#include "diagnosis/inspection/symbol_index.h"

#include "parsers/symbols/identifiers.h"

namespace linkdoctor {

Symbol parse_symbol_of(const BinarySymbol& symbol, const Module& module) {
  const bool has_underscore = module.format == ObjectFormat::mach_o ||
                              (module.format == ObjectFormat::coff && module.architecture == "x86");
  return parse_symbol(symbol.name, {}, has_underscore ? Underscore::leading : Underscore::none);
}

SymbolIndex::SymbolIndex(const Link& link) : link_(link) {
  for (const LinkInput& input : link.inputs()) {
    for (const Module& module : input.binary.modules) {
      for (const BinarySymbol& raw : module.symbols) {
        Symbol symbol = parse_symbol_of(raw, module);
        std::string comparable = comparable_name(symbol);
        std::vector<Mention>& mentions = by_key_[key_of(symbol)];
        mentions.push_back({&input, &module, &raw, std::move(symbol), std::move(comparable)});
      }
    }
  }
}

const std::vector<Mention>& SymbolIndex::namesakes(const Symbol& symbol) const {
  static const std::vector<Mention> none;
  const auto found = by_key_.find(key_of(symbol));
  return found == by_key_.end() ? none : found->second;
}

Reference SymbolIndex::trace(const Symbol& printed, std::string_view origin, bool device) const {
  Reference reference{printed, comparable_name(printed), {}, device, link_.find(origin)};
  // Where the linker drops or keeps an underscore, its spelling is not quite the object's.
  const auto is_printed = [&](const Mention& mention) {
    if (mention.raw->defined || mention.symbol.imported != printed.imported) return false;
    if (printed.mangling == Mangling::msvc && !printed.mangled.empty())
      return mention.raw->name == printed.mangled;
    return mention.comparable == reference.comparable || mention.raw->name == printed.mangled;
  };
  const Mention* first = nullptr;
  for (const Mention& mention : namesakes(printed)) {
    if (!is_printed(mention) || !link_.fits(*mention.module)) continue;
    if (first == nullptr || mention.input == reference.user) first = &mention;
    add_once(reference.names, mention.raw->name);
  }
  if (first == nullptr) {
    if (!printed.mangled.empty()) reference.names = {printed.mangled};
    return reference;
  }
  reference.symbol = first->symbol;
  reference.symbol.version = printed.version.empty() ? first->raw->version : printed.version;
  reference.comparable = first->comparable;
  if (reference.user == nullptr) reference.user = first->input;
  return reference;
}

bool SymbolIndex::is_used(const Mention& definition) const {
  const std::vector<Mention>& mentions = namesakes(definition.symbol);
  return std::any_of(mentions.begin(), mentions.end(), [&](const Mention& each) {
    return !each.raw->defined && each.input->is_object() &&
           without_import_prefix(each.raw->name) == without_import_prefix(definition.raw->name);
  });
}

}  // namespace linkdoctor
