// Little-endian Mach-O files, which is all since PowerPC, and the universal files that hold them.
//
// After the header come load commands, each starting with its kind and its size. A symbol names its
// section, and in an image the dylib that it comes from, by their order among those commands. So
// the symbols are read last.
#include <llvm/BinaryFormat/MachO.h>

#include <bit>

#include "parsers/binaries/formats.h"

namespace linkdoctor {
namespace {

namespace macho = llvm::MachO;

std::string cpu_name(std::uint32_t type) {
  switch (type) {
    case macho::CPU_TYPE_X86:
      return "x86";
    case macho::CPU_TYPE_X86_64:
      return "x86-64";
    case macho::CPU_TYPE_ARM:
      return "arm";
    case macho::CPU_TYPE_ARM64:
      return "arm64";
    case macho::CPU_TYPE_ARM64_32:
      return "arm64_32";
    default:
      return "mach-o-cpu-" + std::to_string(type);
  }
}

BinaryKind kind_of(std::uint32_t file_type) {
  switch (file_type) {
    case macho::MH_OBJECT:
      return BinaryKind::object;
    case macho::MH_EXECUTE:
      return BinaryKind::executable;
    case macho::MH_DYLIB:
    case macho::MH_DYLIB_STUB:
    case macho::MH_BUNDLE:
      return BinaryKind::shared_library;
    default:
      return BinaryKind::unknown;
  }
}

// LLVM's Mach-O records are in the host's byte order.
template <typename Record>
Record record_at(Bytes bytes, std::uint64_t offset = 0) {
  auto record = bytes.record<Record>(offset);
  if constexpr (std::endian::native == std::endian::big) macho::swapStruct(record);
  return record;
}

class MachOReader {
 public:
  MachOReader(Bytes file, const BinaryQuery& query, Module& module)
      : file_(file), query_(query), module_(module) {}

  void read(const macho::mach_header& header) {
    const bool wide = header.magic == macho::MH_MAGIC_64;
    linked_ = header.filetype != macho::MH_OBJECT;
    Bytes rest = file_.slice(wide ? sizeof(macho::mach_header_64) : sizeof(header),
                             header.sizeofcmds, "list of load commands");
    while (!rest.empty()) {
      const Bytes command = rest.slice(0, rest.number(4, 4), "load command");
      read_command(command);
      rest = rest.from(command.size(), "list of load commands");
    }
    const unsigned size = wide ? sizeof(macho::nlist_64) : sizeof(macho::nlist);
    const Bytes symbols = file_.table(table_.symoff, table_.nsyms, size, "symbol table");
    const Bytes strings = file_.slice(table_.stroff, table_.strsize, "string table");
    for (std::uint64_t at = 0; query_.symbols && at < symbols.size(); at += size) {
      read_symbol(record_at<macho::nlist>(symbols, at), strings);
    }
  }

 private:
  void read_command(Bytes command) {
    const auto path = [&] { return std::string(command.c_string(command.number(8, 4))); };
    switch (command.number(0, 4)) {
      case macho::LC_SEGMENT:
        return read_segment<macho::segment_command, macho::section>(command);
      case macho::LC_SEGMENT_64:
        return read_segment<macho::segment_command_64, macho::section_64>(command);
      case macho::LC_SYMTAB:
        table_ = record_at<macho::symtab_command>(command);
        break;
      case macho::LC_ID_DYLIB:
        module_.soname = path();
        break;
      case macho::LC_LOAD_DYLINKER:
        module_.interpreter = path();
        break;
      case macho::LC_RPATH:
        module_.rpath.push_back(path());
        break;
      case macho::LC_LOAD_DYLIB:
      case macho::LC_REEXPORT_DYLIB:
      case macho::LC_LOAD_UPWARD_DYLIB:
        module_.needed.push_back(path());
        [[fallthrough]];
      case macho::LC_LOAD_WEAK_DYLIB:
      case macho::LC_LAZY_LOAD_DYLIB:
        libraries_.push_back(path());
        break;
      default:
        break;
    }
  }

  template <typename Segment, typename Section>
  void read_segment(Bytes command) {
    const auto segment = record_at<Segment>(command);
    file_.slice(segment.fileoff, segment.filesize, "segment");
    for (std::uint64_t i = 0; i < segment.nsects; ++i) {
      const auto section = record_at<Section>(command, sizeof(Segment) + i * sizeof(Section));
      constexpr auto code = macho::S_ATTR_PURE_INSTRUCTIONS | macho::S_ATTR_SOME_INSTRUCTIONS;
      holds_data_.push_back((section.flags & code) == 0);
    }
  }

  // The 64-bit record differs only in the width of its value, which comes last.
  void read_symbol(const macho::nlist& entry, Bytes strings) {
    if ((entry.n_type & macho::N_STAB) != 0) return;
    const std::string_view name = strings.c_string(entry.n_strx);
    const bool hidden = (entry.n_type & macho::N_PEXT) != 0;
    const bool local = (entry.n_type & macho::N_EXT) == 0 || (linked_ && hidden);
    if (local && starts_with_any(name, {"l", "L"})) return;  // The assembler's labels.
    BinarySymbol* symbol = add_symbol(module_, query_, name, local);
    if (symbol == nullptr) return;
    const bool placed = (entry.n_type & macho::N_TYPE) != macho::N_UNDF;
    symbol->common = !placed && !linked_ && entry.n_value != 0;
    symbol->defined = placed || symbol->common;
    symbol->weak = (entry.n_desc & (placed ? macho::N_WEAK_DEF : macho::N_WEAK_REF)) != 0;
    symbol->hidden = hidden;
    symbol->localized = local && hidden;
    symbol->exported = linked_ && placed && !local;
    symbol->data =
        symbol->common || (entry.n_sect < holds_data_.size() && holds_data_[entry.n_sect]);
    const unsigned library = macho::GET_LIBRARY_ORDINAL(entry.n_desc);
    if (linked_ && !placed && library < libraries_.size()) symbol->from = libraries_[library];
  }

  Bytes file_;
  const BinaryQuery& query_;
  Module& module_;
  bool linked_ = false;
  macho::symtab_command table_{};
  // Symbols count sections and libraries from 1.
  std::vector<bool> holds_data_{false};
  Strings libraries_{""};
};

}  // namespace

bool is_mach_o(Bytes file) {
  if (file.size() < 4) return false;
  return file.number(0, 4) == macho::MH_MAGIC || file.number(0, 4) == macho::MH_MAGIC_64;
}

bool is_universal(Bytes file) {
  if (file.size() < 8) return false;
  // A Java class has the same magic, and then a version from 45 up where this has a count.
  constexpr unsigned first_java_version = 45;
  const std::uint64_t magic = file.number(0, 4, Endian::big);
  return (magic == macho::FAT_MAGIC || magic == macho::FAT_MAGIC_64) &&
         file.number(4, 4, Endian::big) < first_java_version;
}

void read_mach_o(Bytes file, const BinaryQuery& query, Binary& binary) {
  Module& module = binary.modules.emplace_back();
  module.format = ObjectFormat::mach_o;
  const auto header = record_at<macho::mach_header>(file);
  binary.kind = kind_of(header.filetype);
  module.architecture = cpu_name(header.cputype);
  MachOReader(file, query, module).read(header);
}

void read_universal(Bytes file, const BinaryQuery& query, Binary& binary) {
  const bool wide = file.number(0, 4, Endian::big) == macho::FAT_MAGIC_64;
  const unsigned width = wide ? 8 : 4;
  const unsigned entry_size = wide ? sizeof(macho::fat_arch_64) : sizeof(macho::fat_arch);
  const Bytes entries = file.table(sizeof(macho::fat_header), file.number(4, 4, Endian::big),
                                   entry_size, "list of architectures");
  for (std::uint64_t at = 0; at < entries.size(); at += entry_size) {
    const Bytes slice = file.slice(entries.number(at + 8, width, Endian::big),
                                   entries.number(at + 8 + width, width, Endian::big), "slice");
    if (is_universal(slice)) throw Damage("corrupt: a universal file holds another");
    Binary part = read_binary(slice.view(), query);
    if (binary.kind == BinaryKind::unknown) binary.kind = part.kind;
    if (binary.damage.empty()) binary.damage = part.damage;
    binary.has_index = part.has_index;
    for (Module& module : part.modules) binary.modules.push_back(std::move(module));
  }
}

}  // namespace linkdoctor
