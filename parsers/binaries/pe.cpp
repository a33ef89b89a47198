// What a DLL or a Windows program exports and imports.
//
// Its tables refer to each other by address in the loaded image, so each step goes through the
// section that holds that address. Exports are three arrays: addresses by ordinal, names, and each
// name's ordinal. Nothing marks an export as data but the section that it lies in.
#include <llvm/Object/COFF.h>

#include <unordered_set>

#include "parsers/binaries/coff_file.h"

namespace linkdoctor {
namespace {

const CoffSection* section_at(const CoffFile& image, std::uint64_t address) {
  for (const CoffSection& section : image.sections()) {
    const std::uint64_t size =
        std::max<std::uint64_t>(section.virtual_size, section.contents.size());
    if (address >= section.address && address - section.address < size) return &section;
  }
  return nullptr;
}

// From the address to the end of its section.
Bytes bytes_at(const CoffFile& image, std::uint64_t address) {
  const CoffSection* section = section_at(image, address);
  if (section == nullptr) throw Damage("corrupt: a table's address is in no section");
  return section->contents.from(address - section->address, "section");
}

Bytes table_at(const CoffFile& image, std::uint64_t address, std::uint64_t count, unsigned width) {
  return count == 0 ? Bytes() : bytes_at(image, address).table(0, count, width, "export table");
}

void read_exports(const CoffFile& image, const BinaryQuery& query, Module& module) {
  const Bytes start = bytes_at(image, image.pe_header().exports);
  const auto header = start.record<llvm::object::export_directory_table_entry>(0);
  if (header.NameRVA != 0) module.soname = bytes_at(image, header.NameRVA).c_string(0);
  if (!query.symbols) return;
  const std::uint64_t count = header.NumberOfNamePointers;
  const Bytes addresses =
      table_at(image, header.ExportAddressTableRVA, header.AddressTableEntries, 4);
  const Bytes names = table_at(image, header.NamePointerRVA, count, 4);
  const Bytes ordinals = table_at(image, header.OrdinalTableRVA, count, 2);
  std::vector<bool> named(addresses.size() / 4);
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t ordinal = ordinals.number(2 * i, 2);
    const std::uint64_t address = addresses.number(4 * ordinal, 4);
    named[ordinal] = true;
    const std::string_view name = bytes_at(image, names.number(4 * i, 4)).c_string(0);
    if (BinarySymbol* symbol = add_symbol(module, query, name)) {
      const CoffSection* section = section_at(image, address);
      // An address inside the export directory is that of a text such as "NTDLL.RtlFreeHeap".
      const bool forwarded = address - image.pe_header().exports < image.pe_header().exports_size;
      symbol->defined = symbol->exported = true;
      symbol->data = section != nullptr && !section->code && !forwarded;
    }
  }
  for (size_t ordinal = 0; ordinal < named.size(); ++ordinal) {
    if (!named[ordinal] && addresses.number(4 * ordinal, 4) != 0) ++module.unnamed_exports;
  }
}

void read_imported_names(const CoffFile& image, Bytes lookup_table, std::string_view dll,
                         const BinaryQuery& query, Module& module) {
  constexpr unsigned hint_size = 2;
  const unsigned width = image.pe_header().pointer_size;
  Cursor entries(lookup_table);
  while (const std::uint64_t entry = entries.number(width)) {
    const bool by_ordinal = entry >> (8 * width - 1) != 0;
    if (by_ordinal) continue;
    const std::string_view name = bytes_at(image, entry).c_string(hint_size);
    if (BinarySymbol* symbol = add_symbol(module, query, name)) symbol->from = dll;
  }
}

void read_imports(const CoffFile& image, const BinaryQuery& query, Module& module) {
  using Entry = llvm::object::coff_import_directory_table_entry;
  const Bytes directory = bytes_at(image, image.pe_header().imports);
  for (std::uint64_t at = 0;; at += sizeof(Entry)) {
    const auto entry = directory.record<Entry>(at);
    if (entry.NameRVA == 0) return;
    const std::string_view dll = bytes_at(image, entry.NameRVA).c_string(0);
    add_once(module.needed, dll);
    const std::uint32_t lookup =
        entry.ImportLookupTableRVA != 0 ? entry.ImportLookupTableRVA : entry.ImportAddressTableRVA;
    if (query.symbols) read_imported_names(image, bytes_at(image, lookup), dll, query, module);
  }
}

// MinGW leaves the objects' symbols in the image, along with a stub for each import.
void read_static_table(const CoffFile& image, const BinaryQuery& query, Module& module) {
  const std::vector<CoffSymbol> entries = image.symbols();
  std::unordered_set<std::string> known;
  for (const BinarySymbol& symbol : module.symbols) {
    known.insert(symbol.name);
    if (module.architecture == "x86") known.insert("_" + symbol.name);
  }
  for (const CoffSymbol& entry : entries) {
    const CoffSection* section = image.section_of(entry);
    if (section == nullptr || section->name == ".idata" || entry.name.starts_with("__imp_")) {
      continue;
    }
    BinarySymbol* symbol = add_symbol(module, query, entry.name, true);
    if (symbol == nullptr) continue;
    symbol->defined = true;
    symbol->data = !section->code;
    symbol->localized = entry.external;
    if (known.contains(symbol->name)) module.symbols.pop_back();
  }
}

}  // namespace

void read_pe(Bytes file, const BinaryQuery& query, Binary& binary) {
  Module& module = binary.modules.emplace_back();
  module.format = ObjectFormat::coff;
  const CoffFile image(file);
  binary.kind = image.pe_header().dll ? BinaryKind::shared_library : BinaryKind::executable;
  module.architecture = image.architecture();
  if (image.pe_header().exports != 0) read_exports(image, query, module);
  if (image.pe_header().imports != 0) read_imports(image, query, module);
  if (query.symbols && query.local_symbols) read_static_table(image, query, module);
  read_device_code(image.named_sections(), binary.kind, query, module);
}

}  // namespace linkdoctor
