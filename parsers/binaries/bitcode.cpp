// LLVM bitcode, through the symbol table that it carries for linkers. The IR itself is never
// parsed, so bitcode from a newer LLVM than ours is read too.
#include <llvm/Bitcode/LLVMBitCodes.h>
#include <llvm/Bitstream/BitCodes.h>
#include <llvm/Object/IRSymtab.h>

#include "parsers/binaries/formats.h"

namespace linkdoctor {
namespace {

namespace bitc = llvm::bitc;
namespace storage = llvm::irsymtab::storage;

class Bits {
 public:
  explicit Bits(Bytes bytes) : bytes_(bytes) {}

  std::uint64_t bytes_left() const { return bytes_.size() - position_ / 8; }

  std::uint64_t fixed(std::uint64_t width) {
    if (width > 32) throw Damage("corrupt: a bitcode field is too wide");
    std::uint64_t value = 0;
    for (unsigned bit = 0; bit < width; ++bit, ++position_) {
      value |= (bytes_.number(position_ / 8, 1) >> position_ % 8 & 1) << bit;
    }
    return value;
  }

  // In chunks whose top bit says that another follows.
  std::uint64_t variable(unsigned width) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += width - 1) {
      value |= fixed(width - 1) << shift;
      if (fixed(1) == 0) return value;
    }
    throw Damage("corrupt: a bitcode number is too long");
  }

  void align() { position_ = round_up(position_, 32); }

  Bytes take(std::uint64_t size, const char* what) {
    const Bytes taken = bytes_.slice(position_ / 8, size, what);
    position_ += 8 * size;
    return taken;
  }

 private:
  Bytes bytes_;
  std::uint64_t position_ = 0;
};

// Each table's block defines one abbreviation, a literal code and a blob, and uses it once.
Bytes read_blob(Bytes block, std::uint64_t code_width) {
  Bits bits(block);
  const bool expected = bits.fixed(code_width) == bitc::DEFINE_ABBREV && bits.variable(5) == 2 &&
                        bits.fixed(1) == 1 && bits.variable(8) == bitc::STRTAB_BLOB &&
                        bits.fixed(1) == 0 && bits.fixed(3) == llvm::BitCodeAbbrevOp::Blob &&
                        bits.fixed(code_width) == bitc::FIRST_APPLICATION_ABBREV;
  if (!expected) throw Damage("corrupt: a bitcode table is malformed");
  const std::uint64_t size = bits.variable(6);
  bits.align();
  return bits.take(size, "bitcode table");
}

struct Tables {
  Bytes symbols;
  Bytes strings;

  std::string_view text(const storage::Str& name) const {
    return strings.slice(name.Offset, name.Size, "name").view();
  }
};

// Each block at the top level states its length in words, so the IR is stepped over unread.
Tables find_tables(Bytes file) {
  // Apple's targets put a header in front, with the offset and size of the bitcode.
  if (!file.view().starts_with("BC")) {
    file = file.slice(file.number(8, 4), file.number(12, 4), "bitcode");
  }
  Tables tables;
  bool has_strings = false;
  constexpr unsigned block_header_size = 8;  // Anything shorter at the end is padding.
  for (Bits bits(file.from(4, "file")); bits.bytes_left() >= block_header_size;) {
    if (bits.fixed(2) != bitc::ENTER_SUBBLOCK) break;
    const std::uint64_t id = bits.variable(bitc::BlockIDWidth);
    const std::uint64_t code_width = bits.variable(bitc::CodeLenWidth);
    bits.align();
    const Bytes block = bits.take(4 * bits.fixed(bitc::BlockSizeWidth), "bitcode block");
    if (id == bitc::SYMTAB_BLOCK_ID) tables.symbols = read_blob(block, code_width);
    if (id == bitc::STRTAB_BLOCK_ID) tables.strings = read_blob(block, code_width);
    has_strings = has_strings || id == bitc::STRTAB_BLOCK_ID;
  }
  if (!has_strings) throw Damage("truncated, or older than LLVM 5: there is no string table");
  return tables;
}

std::string triple_architecture(std::string_view triple) {
  const std::string_view name = triple.substr(0, triple.find('-'));
  if (is_one_of(name, {"x86_64", "x86_64h", "amd64"})) return "x86-64";
  if (is_one_of(name, {"i386", "i486", "i586", "i686"})) return "x86";
  if (is_one_of(name, {"aarch64", "arm64", "arm64e"})) return "arm64";
  if (name == "arm" || starts_with_any(name, {"armv", "thumb"})) return "arm";
  return std::string(name);
}

ObjectFormat triple_format(std::string_view triple) {
  if (contains(triple, "-apple-")) return ObjectFormat::mach_o;
  const bool windows = contains(triple, "-windows") || contains(triple, "-mingw");
  return windows && !triple.ends_with("-elf") ? ObjectFormat::coff : ObjectFormat::elf;
}

void read_symbol(const Tables& tables, const storage::Symbol& entry, const BinaryQuery& query,
                 Module& module) {
  using Flag = storage::Symbol;
  const auto has = [&](unsigned flag) { return (entry.Flags >> flag & 1) != 0; };
  if (has(Flag::FB_format_specific)) return;
  BinarySymbol* symbol = add_symbol(module, query, tables.text(entry.Name), !has(Flag::FB_global));
  if (symbol == nullptr) return;
  symbol->defined = !has(Flag::FB_undefined);
  symbol->weak = has(Flag::FB_weak);
  symbol->common = has(Flag::FB_common);
  symbol->hidden = (entry.Flags >> Flag::FB_visibility & 3) == llvm::GlobalValue::HiddenVisibility;
  symbol->data = !has(Flag::FB_executable) && !tables.text(entry.IRName).empty();
}

}  // namespace

void read_bitcode(Bytes file, const BinaryQuery& query, Binary& binary) {
  binary.kind = BinaryKind::object;
  Module& module = binary.modules.emplace_back();
  module.lto = Lto::llvm;
  const Tables tables = find_tables(file);
  if (tables.symbols.empty()) return;  // LLVM writes none for a module without a target.
  const auto header = tables.symbols.record<storage::Header>(0);
  module.architecture = triple_architecture(tables.text(header.TargetTriple));
  module.format = triple_format(tables.text(header.TargetTriple));
  module.source = tables.text(header.SourceFileName);
  module.producer = "LLVM " + std::string(tables.text(header.Producer));
  const Bytes entries = tables.symbols.table(header.Symbols.Offset, header.Symbols.Size,
                                             sizeof(storage::Symbol), "symbol table");
  for (std::uint64_t at = 0; at < entries.size(); at += sizeof(storage::Symbol)) {
    read_symbol(tables, entries.record<storage::Symbol>(at), query, module);
  }
  apply_directives(tables.text(header.COFFLinkerOpts), module);
}

}  // namespace linkdoctor
