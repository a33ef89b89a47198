// A plain COFF object has no magic: it starts with its machine's number, so is_coff has to judge
// whether the header is plausible. A PE image has the same header behind a DOS stub. A bigobj has
// another, and wider section numbers in its symbols.
//
// The symbol table is a row of records of one size. A symbol may be followed by auxiliary records,
// whose meaning depends on it: a file's name, a weak external's fallback, or how a section's
// duplicates are treated. An inline function is an ordinary external, and only that last record
// shows that it may be defined twice.
#include "parsers/binaries/coff_file.h"

#include <llvm/Object/COFF.h>

namespace linkdoctor {
namespace {

namespace coff = llvm::COFF;
namespace object = llvm::object;

// Import members, bigobj and /GL objects start like this, then have a version and a machine.
constexpr std::string_view anonymous_magic("\0\0\xff\xff", 4);

std::string_view machine_name(std::uint64_t machine) {
  constexpr unsigned arm64ec = 0xa641;  // LLVM 14 has no name for these two.
  constexpr unsigned arm64x = 0xa64e;
  switch (machine) {
    case coff::IMAGE_FILE_MACHINE_I386:
      return "x86";
    case coff::IMAGE_FILE_MACHINE_AMD64:
      return "x86-64";
    case coff::IMAGE_FILE_MACHINE_ARM:
    case coff::IMAGE_FILE_MACHINE_ARMNT:
    case coff::IMAGE_FILE_MACHINE_THUMB:
      return "arm";
    case coff::IMAGE_FILE_MACHINE_ARM64:
    case arm64x:
      return "arm64";
    case arm64ec:
      return "arm64ec";
    case coff::IMAGE_FILE_MACHINE_IA64:
      return "ia64";
    default:
      return {};
  }
}

// A symbol's record, whichever its width.
struct RawSymbol {
  Bytes name_field;
  Bytes auxiliary;
  std::uint32_t value;
  std::int32_t section;
  unsigned storage_class;
  bool function;
};

template <typename Record>
RawSymbol read_raw_symbol(Bytes table, std::uint64_t index) {
  const std::uint64_t at = index * sizeof(Record);
  const auto record = table.record<Record>(at);
  auto section = static_cast<std::int32_t>(record.SectionNumber);
  // The highest numbers are negative ones: -1 for an absolute symbol, -2 for a debugging one.
  if (sizeof(record.SectionNumber) == 2 && section > coff::MaxNumberOfSections16) {
    section = static_cast<std::int16_t>(section);
  }
  return {table.slice(at, coff::NameSize, "name"),
          table.table(at + sizeof(Record), record.NumberOfAuxSymbols, sizeof(Record), "record"),
          record.Value,
          section,
          record.StorageClass,
          record.Type >> coff::SCT_COMPLEX_TYPE_SHIFT == coff::IMAGE_SYM_DTYPE_FUNCTION};
}

RawSymbol raw_symbol(Bytes table, std::uint64_t index, bool bigobj) {
  return bigobj ? read_raw_symbol<object::coff_symbol32>(table, index)
                : read_raw_symbol<object::coff_symbol16>(table, index);
}

// A short name stands in the field. For a long one it has four zeros and an offset in the strings.
std::string_view symbol_name(Bytes field, Bytes strings) {
  if (field.empty() || field.number(0, 4) != 0) return field.padded_string();
  const std::uint64_t offset = field.number(4, 4);
  return offset == 0 ? std::string_view() : strings.c_string(offset);
}

// /Gy puts every function in a COMDAT too, but one that allows no duplicates.
bool allows_duplicates(const RawSymbol& section_symbol) {
  const auto definition = section_symbol.auxiliary.record<object::coff_aux_section_definition>(0);
  return definition.Selection > coff::IMAGE_COMDAT_SELECT_NODUPLICATES;
}

// A weak external names a fallback. It is a mere reference if that is the absolute address 0.
void resolve_weak_external(const RawSymbol& raw, Bytes table, bool bigobj, CoffSymbol& symbol) {
  const auto weak = raw.auxiliary.record<object::coff_aux_weak_external>(0);
  const RawSymbol fallback = raw_symbol(table, weak.TagIndex, bigobj);
  const bool alias = weak.Characteristics == coff::IMAGE_WEAK_EXTERN_SEARCH_ALIAS;
  symbol.external = symbol.weak = true;
  symbol.defined = fallback.section > 0 || (fallback.section == 0 && alias);
  symbol.section = std::max(fallback.section, 0);
}

}  // namespace

bool is_coff(Bytes file) {
  if (file.view().starts_with(anonymous_magic)) return true;
  if (file.size() < coff::Header16Size) {
    return file.size() >= 4 && !machine_name(file.number(0, 2)).empty() && file.number(3, 1) == 0;
  }
  const auto header = file.record<object::coff_file_header>(0);
  if (header.SizeOfOptionalHeader != 0) return false;
  if (header.Machine != coff::IMAGE_FILE_MACHINE_UNKNOWN) {
    return !machine_name(header.Machine).empty();
  }
  // Objects that hold only aliases or directives fit any machine.
  return header.NumberOfSections > 0 && header.NumberOfSymbols > 0 &&
         file.holds(coff::Header16Size + coff::SectionSize, 0) &&
         file.view()[coff::Header16Size] == '.';
}

std::optional<ShortImport> read_short_import(Bytes file) {
  if (!file.view().starts_with(anonymous_magic) || file.number(4, 2) != 0) return std::nullopt;
  const auto header = file.record<object::coff_import_header>(0);
  Cursor names(file.slice(sizeof(header), header.SizeOfData, "import's names"));
  const std::string_view symbol = names.c_string();
  return ShortImport{std::string(machine_name(header.Machine)), names.c_string(), symbol,
                     header.getType() == coff::IMPORT_CODE};
}

CoffFile::CoffFile(Bytes file) : file_(file) {
  if (file.view().starts_with(anonymous_magic)) {
    constexpr std::string_view bigobj_id(coff::BigObjMagic, sizeof(coff::BigObjMagic));
    machine_ = file.number(6, 2);
    bigobj_ = file.slice(12, bigobj_id.size(), "header").view() == bigobj_id;
    msvc_lto_ = !bigobj_;
    if (msvc_lto_) return;
    const auto header = file.record<object::coff_bigobj_file_header>(0);
    read_tables(sizeof(header), header.NumberOfSections, header.PointerToSymbolTable,
                header.NumberOfSymbols);
    return;
  }
  const std::uint64_t at = file.view().starts_with("MZ") ? read_pe_header() : 0;
  const auto header = file.record<object::coff_file_header>(at);
  machine_ = header.Machine;
  pe_header_.dll = (header.Characteristics & coff::IMAGE_FILE_DLL) != 0;
  read_tables(at + sizeof(header) + header.SizeOfOptionalHeader, header.NumberOfSections,
              header.PointerToSymbolTable, header.NumberOfSymbols);
}

// Returns where the COFF header is.
std::uint64_t CoffFile::read_pe_header() {
  const std::uint64_t signature_at = file_.record<object::dos_header>(0).AddressOfNewExeHeader;
  constexpr std::string_view signature(coff::PEMagic, sizeof(coff::PEMagic));
  if (file_.slice(signature_at, signature.size(), "PE header").view() != signature) {
    throw Damage("corrupt: there is no PE signature");
  }
  const std::uint64_t header_at = signature_at + signature.size();
  const Bytes optional = file_.from(header_at + coff::Header16Size, "PE header");
  const bool wide = optional.number(0, 2) == coff::PE32Header::PE32_PLUS;
  const size_t directories_at =
      wide ? sizeof(object::pe32plus_header) : sizeof(object::pe32_header);
  const std::uint64_t count = optional.number(directories_at - 4, 4);
  const auto directory = [&](unsigned index) {
    using Directory = object::data_directory;
    if (index >= count) return Directory{};
    return optional.record<Directory>(directories_at + index * sizeof(Directory));
  };
  pe_header_.pointer_size = wide ? 8 : 4;
  pe_header_.exports = directory(coff::EXPORT_TABLE).RelativeVirtualAddress;
  pe_header_.exports_size = directory(coff::EXPORT_TABLE).Size;
  pe_header_.imports = directory(coff::IMPORT_TABLE).RelativeVirtualAddress;
  return header_at;
}

void CoffFile::read_tables(std::uint64_t sections_at, std::uint32_t section_count,
                           std::uint32_t symbols_at, std::uint32_t symbol_count) {
  if (symbols_at != 0) {
    const unsigned symbol_size = bigobj_ ? coff::Symbol32Size : coff::Symbol16Size;
    symbols_ = file_.table(symbols_at, symbol_count, symbol_size, "symbol table");
    const Bytes rest = file_.from(symbols_at + symbols_.size(), "file");
    strings_ = rest.slice(0, rest.number(0, 4), "string table");
  }
  const Bytes table = file_.table(sections_at, section_count, coff::SectionSize, "section table");
  for (std::uint64_t at = 0; at < table.size(); at += coff::SectionSize) {
    const auto header = table.record<object::coff_section>(at);
    CoffSection& section = sections_.emplace_back();
    section.name = section_name(table.slice(at, coff::NameSize, "name").padded_string());
    section.address = header.VirtualAddress;
    section.virtual_size = header.VirtualSize;
    section.code =
        (header.Characteristics & (coff::IMAGE_SCN_CNT_CODE | coff::IMAGE_SCN_MEM_EXECUTE)) != 0;
    if (header.PointerToRawData != 0) {
      section.contents = file_.slice(header.PointerToRawData, header.SizeOfRawData, "section");
    }
    if (header.NumberOfRelocations != 0) {
      section.relocations = file_.table(header.PointerToRelocations, header.NumberOfRelocations,
                                        coff::RelocationSize, "relocation table");
    }
  }
}

// "/4" stands for the name at that offset in the string table.
std::string_view CoffFile::section_name(std::string_view field) const {
  if (!field.starts_with('/') || strings_.empty()) return field;
  const std::optional<long> offset = to_number(field.substr(1));
  return offset ? strings_.c_string(*offset) : field;
}

std::string CoffFile::architecture() const {
  return std::string(machine_name(machine_));
}

std::vector<NamedSection> CoffFile::named_sections() const {
  std::vector<NamedSection> result;
  result.reserve(sections_.size());
  for (const CoffSection& section : sections_) result.push_back({section.name, section.contents});
  return result;
}

const CoffSection* CoffFile::find_section(std::string_view name) const {
  for (const CoffSection& section : sections_) {
    if (section.name == name) return &section;
  }
  return nullptr;
}

const CoffSection* CoffFile::section_of(const CoffSymbol& symbol) const {
  if (symbol.section == 0 || symbol.section > sections_.size()) return nullptr;
  return &sections_[symbol.section - 1];
}

std::vector<CoffSymbol> CoffFile::symbols() const {
  const unsigned record_size = bigobj_ ? coff::Symbol32Size : coff::Symbol16Size;
  std::vector<CoffSymbol> result;
  std::vector<bool> duplicable(sections_.size() + 1);
  for (std::uint32_t index = 0; index < symbols_.size() / record_size; ++index) {
    const RawSymbol raw = raw_symbol(symbols_, index, bigobj_);
    CoffSymbol symbol{symbol_name(raw.name_field, strings_), index,
                      static_cast<std::uint32_t>(std::max(raw.section, 0))};
    index += raw.auxiliary.size() / record_size;
    if (raw.storage_class == coff::IMAGE_SYM_CLASS_FILE) {
      result.push_back({.name = symbol_name(raw.auxiliary, strings_), .source_file = true});
      continue;
    }
    if (raw.storage_class == coff::IMAGE_SYM_CLASS_WEAK_EXTERNAL) {
      resolve_weak_external(raw, symbols_, bigobj_, symbol);
    } else if (raw.storage_class == coff::IMAGE_SYM_CLASS_EXTERNAL) {
      symbol.external = true;
      // In no section, it is a reference; unless it has a value, which is then a common's size.
      symbol.common = raw.section == 0 && raw.value != 0;
      symbol.defined = raw.section != 0 || symbol.common;
    } else if (raw.storage_class != coff::IMAGE_SYM_CLASS_STATIC || symbol.section == 0) {
      continue;
    } else if (!raw.auxiliary.empty() && !raw.function) {
      if (section_of(symbol) != nullptr) duplicable[symbol.section] = allows_duplicates(raw);
      continue;
    } else {
      symbol.defined = true;
    }
    if (!starts_with_any(symbol.name, {".", "$"})) result.push_back(symbol);
  }
  for (CoffSymbol& symbol : result) {
    if (symbol.external && section_of(symbol) != nullptr && duplicable[symbol.section]) {
      symbol.weak = true;
    }
  }
  return result;
}

}  // namespace linkdoctor
