// COFF objects, and the linker directives in them.
//
// A compiler leaves those in the section .drectve, as text:
//   /DEFAULTLIB:"MSVCRT" /FAILIFMISMATCH:"RuntimeLibrary=MD_DynamicRelease" /EXPORT:area
// The symbol table has no mark for dllexport, so this is the only place where that shows.
#include <unordered_set>

#include "parsers/binaries/coff_file.h"
#include "parsers/binaries/import_library.h"

namespace linkdoctor {
namespace {

// Splits at blanks outside quotes, and drops the quotes.
Strings directive_words(std::string_view text) {
  strip_prefix(text, "\xef\xbb\xbf");
  Strings words(1);
  bool quoted = false;
  for (const char c : text) {
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted || static_cast<unsigned char>(c) > ' ') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

// On x86, MinGW's directives leave out the underscore that the symbol has.
void add_directive_name(std::unordered_set<std::string>& names, std::string_view word,
                        std::string_view name, const Module& module) {
  names.emplace(name);
  if (module.architecture == "x86" && word.starts_with('-')) names.insert("_" + std::string(name));
}

void read_symbols(const CoffFile& object, const BinaryQuery& query, Module& module) {
  for (const CoffSymbol& entry : object.symbols()) {
    if (entry.source_file) {
      if (module.source.empty()) module.source = entry.name;
    } else if (module.lto == Lto::gcc_slim) {
      continue;
    } else if (BinarySymbol* symbol = add_symbol(module, query, entry.name, !entry.external)) {
      const CoffSection* section = object.section_of(entry);
      symbol->defined = entry.defined;
      symbol->weak = entry.weak;
      symbol->common = entry.common;
      symbol->data = entry.common || (section != nullptr && !section->code);
    }
  }
}

}  // namespace

void apply_directives(std::string_view directives, Module& module) {
  std::unordered_set<std::string> exported;
  std::unordered_set<std::string> hidden;
  for (const std::string& word : directive_words(directives)) {
    const size_t colon = word.find(':');
    if (colon == std::string::npos || !starts_with_any(word, {"/", "-"})) continue;
    const std::string option = to_lower(std::string_view(word).substr(1, colon - 1));
    const std::string_view value = std::string_view(word).substr(colon + 1);
    if (option == "defaultlib") {
      add_once(module.default_libraries, value);
    } else if (option == "failifmismatch") {
      add_once(module.mismatch_keys, value);
    } else if (option == "export") {
      add_directive_name(exported, word, value.substr(0, value.find_first_of(",=")), module);
    } else if (option == "exclude-symbols") {
      for (const std::string& name : split(value, ',')) {
        add_directive_name(hidden, word, name, module);
      }
    }
  }
  for (BinarySymbol& symbol : module.symbols) {
    if (!symbol.defined || symbol.local) continue;
    symbol.exported = symbol.exported || exported.contains(symbol.name);
    symbol.hidden = symbol.hidden || hidden.contains(symbol.name);
  }
}

void read_coff(Bytes file, const BinaryQuery& query, Binary& binary) {
  binary.kind = BinaryKind::object;
  Module& module = binary.modules.emplace_back();
  module.format = ObjectFormat::coff;
  if (const std::optional<ShortImport> import = read_short_import(file)) {
    binary.modules =
        import_modules({{import->architecture, import->dll, import->symbol, import->code}}, query);
    return;
  }
  const CoffFile object(file);
  module.architecture = object.architecture();
  if (object.is_msvc_lto()) module.lto = Lto::msvc;
  if (const CoffSection* note = object.find_section(".rdata$zzz")) {
    module.producer = note->contents.padded_string();
  }
  const std::vector<NamedSection> sections = object.named_sections();
  read_gcc_lto(file, sections, query, module);
  read_symbols(object, query, module);
  std::string directives;
  for (const NamedSection& section : sections) {
    if (section.name == ".drectve") directives.append(section.contents.view()).append(" ");
  }
  apply_directives(directives, module);
  read_device_code(sections, binary.kind, query, module);
}

}  // namespace linkdoctor
