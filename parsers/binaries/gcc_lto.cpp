// The symbol table that GCC writes into an LTO object for the linker's plugin.
//
// A slim object has no machine code, and its native table lacks the program's symbols. A fat one
// has both, and is read as any object is. An entry is the name and the COMDAT group as C strings, a
// byte each for the definition and the visibility, and 12 bytes of size and slot.
#include "parsers/binaries/formats.h"

namespace linkdoctor {
namespace {

enum class Definition { strong, weak, undefined, weak_undefined, common };
constexpr unsigned internal_visibility = 2;  // Hidden is the only one above it.
constexpr unsigned variable_type = 2;

Bytes section_starting(const std::vector<NamedSection>& sections, std::string_view prefix) {
  for (const NamedSection& section : sections) {
    if (section.name.starts_with(prefix)) return section.contents;
  }
  return {};
}

bool is_slim(Bytes file, const std::vector<NamedSection>& sections) {
  // GCC 10 added a header with a flag. Before it there was only a symbol.
  const Bytes header = section_starting(sections, ".gnu.lto_.lto.");
  return header.empty() ? contains(file.view(), "__gnu_lto_slim") : header.number(4, 1) != 0;
}

// `types` has a version byte and then two bytes a symbol. GCC 9 and older lack it.
void read_table(Bytes table, Bytes types, const BinaryQuery& query, Module& module) {
  Cursor cursor(table);
  for (std::uint64_t type_at = 1; !cursor.at_end(); type_at += 2) {
    const std::string_view name = cursor.c_string();
    const std::string_view comdat = cursor.c_string();
    const auto definition = static_cast<Definition>(cursor.number(1));
    const std::uint64_t visibility = cursor.number(1);
    cursor.take(12, "symbol's size and slot");
    BinarySymbol* symbol = add_symbol(module, query, name);
    if (symbol == nullptr) continue;
    symbol->defined =
        definition != Definition::undefined && definition != Definition::weak_undefined;
    symbol->weak = definition == Definition::weak || definition == Definition::weak_undefined ||
                   (symbol->defined && !comdat.empty());
    symbol->common = definition == Definition::common;
    symbol->hidden = visibility >= internal_visibility;
    symbol->data =
        symbol->common || (types.holds(type_at, 1) && types.number(type_at, 1) == variable_type);
  }
}

}  // namespace

void read_gcc_lto(Bytes file, const std::vector<NamedSection>& sections, const BinaryQuery& query,
                  Module& module) {
  // `ld -r` leaves one table for each object that went in, told apart by a suffix.
  for (const NamedSection& section : sections) {
    std::string_view suffix = section.name;
    if (!strip_prefix(suffix, ".gnu.lto_.symtab")) continue;
    if (module.lto == Lto::none)
      module.lto = is_slim(file, sections) ? Lto::gcc_slim : Lto::gcc_fat;
    if (module.lto == Lto::gcc_fat) return;
    const Bytes types = section_starting(sections, ".gnu.lto_.ext_symtab" + std::string(suffix));
    read_table(section.contents, types, query, module);
  }
}

}  // namespace linkdoctor
