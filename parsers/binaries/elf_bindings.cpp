// The loader looks up a symbol when it applies a relocation to it. Those of the PLT wait for the
// first call, unless the file was linked with -z now, and all others are applied at load. So the
// table that a relocation is in tells whether a missing symbol stops the program from starting.
#include <llvm/BinaryFormat/ELF.h>

#include "parsers/binaries/elf_dynamic.h"

namespace linkdoctor {
namespace {

namespace elf = llvm::ELF;

bool is_copy(unsigned machine, std::uint64_t type) {
  return (machine == elf::EM_X86_64 && type == elf::R_X86_64_COPY) ||
         (machine == elf::EM_386 && type == elf::R_386_COPY) ||
         (machine == elf::EM_AARCH64 && type == elf::R_AARCH64_COPY) ||
         (machine == elf::EM_ARM && type == elf::R_ARM_COPY);
}

}  // namespace

// An entry is an offset, then a word with the symbol's index above the type, then perhaps an
// addend.
void ElfDynamic::read_relocations(std::uint64_t tag, std::uint64_t size_tag, bool has_addends,
                                  Bindings& bindings) const {
  const std::uint64_t size = value_of(size_tag).value_or(0);
  if (size == 0) return;
  const Bytes table = table_of(tag);
  const unsigned word = file_.word_size();
  const unsigned type_bits = word == 8 ? 32 : 8;
  const unsigned entry_size = (has_addends ? 3 : 2) * word;
  for (std::uint64_t at = 0; at < size; at += entry_size) {
    const std::uint64_t info = number(table, at + word, word);
    const std::uint64_t index = info >> type_bits;
    if (index == 0) continue;
    const bool copies = is_copy(file_.machine(), info - (index << type_bits));
    (copies ? bindings.copied : bindings.at_load)
        .emplace(strings_.c_string(file_.symbol(symbols_, index).name));
  }
}

void ElfDynamic::read_bindings(Bindings& bindings) const {
  read_relocations(elf::DT_RELA, elf::DT_RELASZ, true, bindings);
  read_relocations(elf::DT_REL, elf::DT_RELSZ, false, bindings);
  if (value_of(elf::DT_BIND_NOW) || (value_of(elf::DT_FLAGS).value_or(0) & elf::DF_BIND_NOW) != 0 ||
      (value_of(elf::DT_FLAGS_1).value_or(0) & elf::DF_1_NOW) != 0) {
    read_relocations(elf::DT_JMPREL, elf::DT_PLTRELSZ, value_of(elf::DT_PLTREL) == elf::DT_RELA,
                     bindings);
  }
}

Bindings read_bindings(std::string_view bytes) {
  Bindings bindings;
  if (!bytes.starts_with(elf::ElfMagic)) return bindings;
  try {
    const ElfFile file{Bytes(bytes)};
    ElfDynamic(file).read_bindings(bindings);
  } catch (const Damage&) {
    return bindings;  // read_binary is what reports damage.
  }
  return bindings;
}

}  // namespace linkdoctor
