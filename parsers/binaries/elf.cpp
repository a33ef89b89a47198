// ELF objects, cubins and linked images.
//
// An object has one symbol table. An image may have two: the dynamic one says what others can link
// to, and the static one, unless it was stripped, also has what was kept inside. The second is read
// for the names that the first lacks, which is how a hidden symbol is told from a missing one.
#include <llvm/BinaryFormat/ELF.h>

#include <unordered_set>
#include <utility>

#include "parsers/binaries/elf_dynamic.h"
#include "parsers/binaries/elf_file.h"
#include "parsers/binaries/formats.h"

namespace linkdoctor {
namespace {

namespace elf = llvm::ELF;
using Sections = std::vector<ElfSection>;

template <typename Visit>
void for_each_static_symbol(const ElfFile& file, const Sections& sections, Visit visit) {
  const auto table = std::find_if(sections.begin(), sections.end(), [](const ElfSection& section) {
    return section.type == elf::SHT_SYMTAB;
  });
  if (table == sections.end()) return;
  const Bytes strings = section_at(sections, table->link).contents;
  const std::uint64_t count = table->contents.size() / file.symbol_size();
  for (std::uint64_t index = 1; index < count; ++index) {
    const ElfSymbol entry = file.symbol(table->contents, index);
    if (entry.type == elf::STT_SECTION) continue;
    const std::string_view name = strings.c_string(entry.name);
    // The assembler's labels, and ARM's marks for code and data.
    if (entry.local() && entry.type != elf::STT_FILE && starts_with_any(name, {".L", "$"}))
      continue;
    visit(entry, name);
  }
}

// In a static table the version is part of the name: name@version, or name@@version by default.
BinarySymbol* add_static_symbol(Module& module, const BinaryQuery& query, const ElfSymbol& entry,
                                std::string_view name, bool local) {
  const size_t at = name.find('@');
  BinarySymbol* symbol = add_symbol(module, query, name.substr(0, at), local);
  if (symbol == nullptr) return nullptr;
  describe_elf_symbol(entry, *symbol);
  if (at != std::string_view::npos) {
    std::string_view version = name.substr(at + 1);
    symbol->default_version = strip_prefix(version, "@") || !symbol->defined;
    symbol->version = version;
  }
  return symbol;
}

void read_object_symbols(const ElfFile& file, const Sections& sections, const BinaryQuery& query,
                         Module& module) {
  const bool cubin = file.machine() == elf::EM_CUDA;
  for_each_static_symbol(file, sections, [&](const ElfSymbol& entry, std::string_view name) {
    if (entry.type == elf::STT_FILE) {
      if (module.source.empty()) module.source = name;
      return;
    }
    if (module.lto == Lto::gcc_slim) return;
    if (cubin && starts_with_any(name, {".", "$", "__UDT", "__UFT", "__nv_reservedSMEM"})) return;
    BinarySymbol* symbol = add_static_symbol(module, query, entry, name, entry.local());
    if (symbol == nullptr) return;
    symbol->device = cubin;
    if (cubin) symbol->data = entry.type != elf::STT_FUNC;
    // A section in a group is a COMDAT: the linker keeps one copy, even if the symbol is not weak.
    if (!entry.local() && entry.section < std::min<size_t>(sections.size(), elf::SHN_LORESERVE)) {
      symbol->weak = symbol->weak || (sections[entry.section].flags & elf::SHF_GROUP) != 0;
    }
  });
}

void read_unexported_symbols(const ElfFile& file, const Sections& sections,
                             const BinaryQuery& query, Module& module) {
  std::unordered_set<std::string> dynamic;
  bool started = false;
  // GNU ld drops the visibility of what it makes local, but lists it under a file with no name.
  bool under_unnamed_file = false;
  for_each_static_symbol(file, sections, [&](const ElfSymbol& entry, std::string_view name) {
    if (!std::exchange(started, true)) {
      for (const BinarySymbol& symbol : module.symbols) dynamic.insert(symbol.name);
    }
    if (entry.type == elf::STT_FILE) under_unnamed_file = name.empty();
    if (entry.type == elf::STT_FILE || !entry.defined() || entry.section == elf::SHN_ABS) return;
    BinarySymbol* symbol = add_static_symbol(module, query, entry, name, true);
    if (symbol == nullptr) return;
    symbol->localized = under_unnamed_file || entry.hidden() || !entry.local();
    if (dynamic.contains(symbol->name)) module.symbols.pop_back();
  });
}

// `preemptible`: another module may supply the symbol, so its distance from the code is unknown.
bool is_refused_in_shared_object(unsigned machine, std::uint32_t type, bool preemptible) {
  switch (machine) {
    case elf::EM_X86_64:
      return type == elf::R_X86_64_32 || type == elf::R_X86_64_32S ||
             type == elf::R_X86_64_TPOFF32 || (type == elf::R_X86_64_PC32 && preemptible);
    case elf::EM_386:
      return type == elf::R_386_GOTOFF && preemptible;
    case elf::EM_AARCH64:
      return type == elf::R_AARCH64_MOVW_UABS_G0_NC ||
             type == elf::R_AARCH64_TLSLE_ADD_TPREL_HI12 ||
             (type == elf::R_AARCH64_ADR_PREL_PG_HI21 && preemptible);
    case elf::EM_ARM:
      return type == elf::R_ARM_MOVW_ABS_NC || type == elf::R_ARM_THM_MOVW_ABS_NC ||
             type == elf::R_ARM_TLS_LE32;
    case elf::EM_RISCV:
      return type == elf::R_RISCV_HI20 || type == elf::R_RISCV_TPREL_HI20;
    default:
      return false;
  }
}

bool needs_pic(const ElfFile& file, const Sections& sections) {
  for (const ElfSection& section : sections) {
    if (section.type != elf::SHT_RELA && section.type != elf::SHT_REL) continue;
    // Debug sections have absolute relocations even with -fPIC, but are never loaded.
    if ((section_at(sections, section.info).flags & elf::SHF_ALLOC) == 0) continue;
    const Bytes symbols = section_at(sections, section.link).contents;
    for (const ElfRelocation& relocation : file.relocations(section)) {
      // Most types are allowed whatever the symbol, which then need not be read.
      if (!is_refused_in_shared_object(file.machine(), relocation.type, true)) continue;
      const ElfSymbol target = file.symbol(symbols, relocation.symbol);
      const bool preemptible = !target.local() && target.visibility == elf::STV_DEFAULT;
      if (is_refused_in_shared_object(file.machine(), relocation.type, preemptible)) return true;
    }
  }
  return false;
}

std::vector<NamedSection> named_sections(const Sections& sections) {
  std::vector<NamedSection> result;
  result.reserve(sections.size());
  for (const ElfSection& section : sections) result.push_back({section.name, section.contents});
  return result;
}

std::string producer(const Sections& sections) {
  for (const ElfSection& section : sections) {
    if (section.name == ".comment") return join(split(section.contents.view(), '\0'), "; ");
  }
  return {};
}

void read_object(Bytes bytes, const ElfFile& file, const BinaryQuery& query, Module& module) {
  const Sections sections = file.sections();
  const std::vector<NamedSection> named = named_sections(sections);
  module.producer = producer(sections);
  read_gcc_lto(bytes, named, query, module);
  read_object_symbols(file, sections, query, module);
  module.needs_pic = query.relocations && needs_pic(file, sections);
  read_device_code(named, BinaryKind::object, query, module);
}

void read_image(const ElfFile& file, const BinaryQuery& query, Binary& binary) {
  Module& module = binary.modules.back();
  const ElfDynamic dynamic(file);
  if (dynamic.is_executable()) binary.kind = BinaryKind::executable;
  Sections sections;
  try {
    sections = file.sections();
  } catch (const Damage& damage) {
    binary.damage = damage.what();  // The loader does without sections, so the rest is still read.
  }
  module.producer = producer(sections);
  dynamic.read(sections, query, module);
  if (query.symbols && query.local_symbols) read_unexported_symbols(file, sections, query, module);
  read_device_code(named_sections(sections), binary.kind, query, module);
}

}  // namespace

void read_elf(Bytes bytes, const BinaryQuery& query, Binary& binary) {
  Module& module = binary.modules.emplace_back();
  module.format = ObjectFormat::elf;
  const ElfFile file(bytes);
  module.architecture = file.architecture();
  if (file.machine() == elf::EM_CUDA) {
    module.gpu_targets = {file.gpu_target()};
    module.relocatable_device_code = file.type() == elf::ET_REL;
  }
  if (file.type() == elf::ET_REL || file.machine() == elf::EM_CUDA) {
    binary.kind = BinaryKind::object;
    read_object(bytes, file, query, module);
  } else if (file.type() == elf::ET_DYN || file.type() == elf::ET_EXEC) {
    binary.kind = file.type() == elf::ET_DYN ? BinaryKind::shared_library : BinaryKind::executable;
    read_image(file, query, binary);
  }
}

}  // namespace linkdoctor
