// The dynamic segment is a list of tags with values. A table is given by its address in memory,
// which the loaded segments turn into a place in the file. No tag gives the number of symbols.
//
// The GNU hash table tells whether a name is defined without reading the others. A Bloom filter
// turns most names away. A bucket then gives the first symbol with that remainder, and the rest
// follow it. The chain has each symbol's hash, with the lowest bit set on a bucket's last.
//
// DT_VERSYM gives each symbol a number, which either the defined or the needed versions explain.
#include "parsers/binaries/elf_dynamic.h"

#include <llvm/BinaryFormat/ELF.h>

#include "parsers/binaries/formats.h"

namespace linkdoctor {

namespace elf = llvm::ELF;

std::uint32_t gnu_hash(std::string_view name) {
  std::uint32_t hash = 5381;
  for (const unsigned char c : name) hash = hash * 33 + c;
  return hash;
}

void describe_elf_symbol(const ElfSymbol& entry, BinarySymbol& symbol) {
  symbol.defined = entry.defined();
  symbol.weak = entry.binding == elf::STB_WEAK || entry.binding == elf::STB_GNU_UNIQUE;
  symbol.hidden = entry.hidden();
  symbol.common = entry.section == elf::SHN_COMMON;
  symbol.data = symbol.common || entry.type == elf::STT_OBJECT || entry.type == elf::STT_TLS;
}

ElfDynamic::ElfDynamic(const ElfFile& file) : file_(file), segments_(file.segments()) {
  for (const ElfSegment& segment : segments_) {
    if (segment.type != elf::PT_DYNAMIC || !entries_.empty()) continue;
    for (Cursor cursor(segment.contents, file.endian()); !cursor.at_end();) {
      const std::uint64_t tag = cursor.number(file.word_size());
      if (tag == elf::DT_NULL) break;
      entries_.emplace_back(tag, cursor.number(file.word_size()));
    }
  }
  symbols_ = table_of(elf::DT_SYMTAB);
  strings_ = table_of(elf::DT_STRTAB);
  symbol_versions_ = table_of(elf::DT_VERSYM);
  read_gnu_hash();
}

std::optional<std::uint64_t> ElfDynamic::value_of(std::uint64_t tag) const {
  for (const auto& entry : entries_) {
    if (entry.first == tag) return entry.second;
  }
  return std::nullopt;
}

Bytes ElfDynamic::table_of(std::uint64_t tag) const {
  const std::optional<std::uint64_t> address = value_of(tag);
  if (!address) return {};
  for (const ElfSegment& segment : segments_) {
    const std::uint64_t offset = *address - segment.address;
    if (segment.type == elf::PT_LOAD && offset < segment.contents.size()) {
      return segment.contents.from(offset, "segment");
    }
  }
  throw Damage("corrupt: a dynamic table's address is in no segment");
}

std::uint64_t ElfDynamic::number(Bytes bytes, std::uint64_t offset, unsigned width) const {
  return bytes.number(offset, width, file_.endian());
}

bool ElfDynamic::is_executable() const {
  if (file_.type() == elf::ET_EXEC) return true;
  // An interpreter proves nothing: libc.so.6 has one. Old linkers set DT_DEBUG but not the flag.
  return (value_of(elf::DT_FLAGS_1).value_or(0) & elf::DF_1_PIE) != 0 ||
         (value_of(elf::DT_DEBUG) && !value_of(elf::DT_SONAME));
}

void ElfDynamic::read_gnu_hash() {
  const Bytes table = table_of(elf::DT_GNU_HASH);
  if (table.empty()) return;
  Cursor cursor(table, file_.endian());
  const std::uint64_t bucket_count = cursor.number(4);
  hash_.first_symbol = cursor.number(4);
  const std::uint64_t bloom_words = cursor.number(4);
  hash_.bloom_shift = cursor.number(4) % 32;
  hash_.bloom = cursor.take(bloom_words * file_.word_size(), "hash table");
  hash_.buckets = cursor.take(bucket_count * 4, "hash table");
  hash_.chains = table.from(cursor.offset(), "hash table");
}

bool ElfDynamic::passes_bloom_filter(std::uint32_t hash) const {
  // Sizes are powers of two, and this runs for every name in every library: so no division.
  const unsigned width = file_.word_size();
  const unsigned last_bit = 8 * width - 1;
  const std::uint64_t offset = (hash >> 3) & (hash_.bloom.size() - 1) & ~std::uint64_t{width - 1};
  const std::uint64_t word =
      width == 8 ? number(hash_.bloom, offset, 8) : number(hash_.bloom, offset, 4);
  return (word >> (hash & last_bit) & word >> (hash >> hash_.bloom_shift & last_bit) & 1) != 0;
}

unsigned ElfDynamic::version_of(std::uint64_t symbol) const {
  if (symbol_versions_.empty()) return elf::VER_NDX_GLOBAL;
  return number(symbol_versions_, 2 * symbol, 2);
}

bool ElfDynamic::offers(std::string_view name, std::uint32_t hash) const {
  if (!passes_bloom_filter(hash)) return false;
  std::uint64_t index = number(hash_.buckets, hash % (hash_.buckets.size() / 4) * 4, 4);
  if (index == 0 || index < hash_.first_symbol) return false;
  for (;; ++index) {
    const std::uint64_t chained = number(hash_.chains, (index - hash_.first_symbol) * 4, 4);
    if ((chained | 1) == (hash | 1)) {
      const ElfSymbol entry = file_.symbol(symbols_, index);
      if (entry.defined() && !entry.local() && !entry.hidden() &&
          strings_.c_string(entry.name) == name && (version_of(index) & elf::VERSYM_HIDDEN) == 0) {
        return true;
      }
    }
    if ((chained & 1) != 0) return false;
  }
}

std::uint64_t ElfDynamic::symbol_count(const std::vector<ElfSection>& sections) const {
  if (symbols_.empty()) return 0;
  for (const ElfSection& section : sections) {
    if (section.type == elf::SHT_DYNSYM) return section.contents.size() / file_.symbol_size();
  }
  if (const Bytes table = table_of(elf::DT_HASH); !table.empty()) return number(table, 4, 4);
  // The symbols end where the last bucket's chain does.
  std::uint64_t last = 0;
  for (std::uint64_t at = 0; at < hash_.buckets.size(); at += 4) {
    last = std::max(last, number(hash_.buckets, at, 4));
  }
  if (last == 0 || last < hash_.first_symbol) return hash_.first_symbol;
  while ((number(hash_.chains, (last - hash_.first_symbol) * 4, 4) & 1) == 0) ++last;
  return last + 1;
}

void ElfDynamic::read_names(Module& module) const {
  for (const ElfSegment& segment : segments_) {
    if (segment.type == elf::PT_INTERP) module.interpreter = segment.contents.padded_string();
  }
  for (const auto& [tag, value] : entries_) {
    if (tag == elf::DT_NEEDED) module.needed.emplace_back(strings_.c_string(value));
    if (tag == elf::DT_SONAME) module.soname = strings_.c_string(value);
    if (tag == elf::DT_RPATH) module.rpath = split(strings_.c_string(value), ':');
    if (tag == elf::DT_FLAGS_1) module.ignores_default_folders = (value & elf::DF_1_NODEFLIB) != 0;
    if (tag == elf::DT_RUNPATH) module.runpath = split(strings_.c_string(value), ':');
  }
}

// Each record of the version tables ends with the distance to the next, or 0.
void ElfDynamic::read_defined_versions(Versions& versions, Module& module) const {
  for (Bytes record = table_of(elf::DT_VERDEF); !record.empty();) {
    if ((number(record, 2, 2) & elf::VER_FLG_BASE) == 0) {
      const std::string_view name = strings_.c_string(number(record, number(record, 12, 4), 4));
      if (!versions.emplace(number(record, 4, 2), Version{name}).second) return;
      module.defined_versions.emplace_back(name);
    }
    const std::uint64_t next = number(record, 16, 4);
    record = next == 0 ? Bytes() : record.from(next, "version table");
  }
}

void ElfDynamic::read_needed_versions(Versions& versions, Module& module) const {
  constexpr size_t most_versions = elf::VERSYM_VERSION;
  for (Bytes record = table_of(elf::DT_VERNEED); !record.empty();) {
    const std::string_view library = strings_.c_string(number(record, 4, 4));
    Bytes need = record.from(number(record, 8, 4), "version table");
    for (std::uint64_t left = number(record, 2, 2); left > 0; --left) {
      const std::string_view name = strings_.c_string(number(need, 8, 4));
      versions.emplace(number(need, 6, 2) & elf::VERSYM_VERSION, Version{name, library});
      module.needed_versions.emplace_back(library, name);
      if (module.needed_versions.size() > most_versions) throw Damage("corrupt: too many versions");
      need = need.from(number(need, 12, 4), "version table");
    }
    const std::uint64_t next = number(record, 12, 4);
    record = next == 0 ? Bytes() : record.from(next, "version table");
  }
}

void ElfDynamic::read_symbols(std::uint64_t count, const Versions& versions,
                              const BinaryQuery& query, Module& module) const {
  for (std::uint64_t index = 1; index < count; ++index) {
    const ElfSymbol entry = file_.symbol(symbols_, index);
    BinarySymbol* symbol = add_symbol(module, query, strings_.c_string(entry.name), entry.local());
    if (symbol == nullptr) continue;
    describe_elf_symbol(entry, *symbol);
    symbol->exported = symbol->defined && !symbol->local && !symbol->hidden;
    const unsigned version = version_of(index);
    symbol->default_version = !symbol->defined || (version & elf::VERSYM_HIDDEN) == 0;
    if (const auto found = versions.find(version & elf::VERSYM_VERSION); found != versions.end()) {
      symbol->version = found->second.name;
      symbol->from = found->second.library;
    }
    // GNU ld adds a symbol for each version, named after it.
    if (entry.section == elf::SHN_ABS && symbol->name == symbol->version) module.symbols.pop_back();
  }
}

void ElfDynamic::read(const std::vector<ElfSection>& sections, const BinaryQuery& query,
                      Module& module) const {
  read_names(module);
  Versions versions;
  read_defined_versions(versions, module);
  read_needed_versions(versions, module);
  if (query.symbols) read_symbols(symbol_count(sections), versions, query, module);
}

}  // namespace linkdoctor
