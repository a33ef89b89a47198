// DWARF has an entry for each function and variable, with the file and line of its declaration.
// That is all that is needed, so no address is looked at and no line program is run. Entries are
// matched to symbols by name: the linkage name, or for C the plain one.
#include <llvm/BinaryFormat/Dwarf.h>

#include "parsers/binaries/dwarf_unit.h"

namespace linkdoctor {
namespace {

// A definition repeats only what differs from the entries that it completes.
DwarfEntry with_inherited_attributes(const DwarfUnit& unit, DwarfEntry entry) {
  constexpr int longest_chain = 4;
  for (int step = 0; step < longest_chain; ++step) {
    const std::optional<DwarfEntry> origin = unit.entry_at(entry.origin);
    if (!origin) break;
    if (!entry.name) entry.name = origin->name;
    if (!entry.linkage_name) entry.linkage_name = origin->linkage_name;
    if (!entry.file) entry.file = origin->file;
    if (!entry.line) entry.line = origin->line;
    entry.external = entry.external || origin->external;
    entry.origin = origin->origin;
  }
  return entry;
}

// A constructor or destructor has up to three symbols (C1, C2; D0, D1, D2), and the debug
// information may name only one of them, or GCC's C4 or D4 that stands for all.
std::vector<std::string> sibling_symbols(std::string_view name) {
  std::vector<std::string> siblings;
  for (size_t at = 3; name.starts_with("_ZN") && at + 2 < name.size(); ++at) {
    if (!is_one_of(name.substr(at, 2), {"C2", "C4", "D2", "D4"})) continue;
    if (!is_one_of(name.substr(at + 2, 1), {"E", "I", "B"})) continue;
    for (const char variant : {'0', '1', '2'}) siblings.emplace_back(name)[at + 1] = variant;
  }
  return siblings;
}

void record(DwarfUnit& unit, const DwarfEntry& entry, std::string_view name, WantedLines& wanted) {
  const auto found = wanted.find(name);
  if (found == wanted.end() || found->second) return;
  std::string file = unit.file_path(entry.file.number);
  if (file.empty()) return;
  found->second = SourceLine{std::move(file), static_cast<unsigned>(entry.line.number)};
}

void search_unit(DwarfUnit& unit, bool names_have_underscore, WantedLines& wanted) {
  namespace dwarf = llvm::dwarf;
  while (!unit.at_end()) {
    DwarfEntry entry = unit.next_entry();
    const bool function = entry.tag == dwarf::DW_TAG_subprogram;
    if (entry.declaration || (!function && entry.tag != dwarf::DW_TAG_variable)) continue;
    entry = with_inherited_attributes(unit, entry);
    // Local variables have entries too, and may share a name with a symbol.
    if (!entry.file || !entry.line || (!function && !entry.external && !entry.linkage_name))
      continue;
    const std::string_view name = unit.text(entry.linkage_name ? entry.linkage_name : entry.name);
    std::vector<std::string> symbols = sibling_symbols(name);
    symbols.emplace_back(name);
    for (const std::string& symbol : symbols) {
      record(unit, entry, symbol, wanted);
      if (names_have_underscore) record(unit, entry, "_" + symbol, wanted);
    }
  }
}

}  // namespace

void find_dwarf_lines(const DwarfSections& sections, WantedLines& wanted) {
  for (std::uint64_t offset = 0; offset < sections.info.size();) {
    DwarfUnit unit(sections, offset);
    search_unit(unit, sections.names_have_underscore, wanted);
    offset = unit.end();
  }
}

}  // namespace linkdoctor
