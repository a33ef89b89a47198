// What a linker's input holds, in the same terms for ELF, COFF, Mach-O and bitcode.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/strings.h"

namespace linkdoctor {

enum class BinaryKind {
  object,
  archive,
  thin_archive,
  import_library,  // An archive whose members stand for a DLL's exports: .lib or .dll.a.
  shared_library,  // .so, DLL or dylib.
  executable,
  linker_script,
  lfs_pointer,
  text,
  empty,
  unknown,
};

enum class ObjectFormat { none, elf, coff, mach_o };

// Code that is left for link-time optimisation. Only slim objects need the compiler's plugin.
enum class Lto { none, llvm, gcc_slim, gcc_fat, msvc };

struct BinarySymbol {
  std::string name;     // As the file has it: decorated, with __imp_, without @version.
  std::string version;  // ELF symbol version, defined or needed.
  bool defined = false;
  bool weak = false;      // Also COMDAT: an inline function or a template.
  bool local = false;     // `static`; in a shared library, anything outside the dynamic table.
  bool hidden = false;    // Hidden or internal visibility.
  bool data = false;      // Known not to be code.
  bool common = false;    // A tentative C definition.
  bool exported = false;  // In a dynamic or export table or import library, or marked dllexport.
  bool default_version = true;  // False for name@version, which a new link cannot bind to.
  bool device = false;          // From the GPU code inside a CUDA object.
  std::string from;             // For a PE import or a versioned ELF reference: the library.
  bool localized = false;  // Local in a linked image, but known to have been global in its object.
};

// An object, an archive's member, or a linked image.
struct Module {
  std::string name;  // The member's name; in a thin archive, its path. Empty outside an archive.
  ObjectFormat format = ObjectFormat::none;
  std::string architecture;  // x86, x86-64, arm, arm64, or LLVM's name for any other.
  Lto lto = Lto::none;
  std::string source;    // The source file's name, if recorded.
  std::string producer;  // The compiler's own note, if recorded.
  std::vector<BinarySymbol> symbols;

  Strings default_libraries;  // /DEFAULTLIB directives.
  Strings mismatch_keys;      // /FAILIFMISMATCH directives, as "key=value".
  Strings gpu_targets;        // sm_80 for machine code, compute_80 for PTX.
  bool relocatable_device_code = false;
  bool needs_pic = false;  // ELF: has a relocation that a shared object cannot take.

  std::string soname;  // Or the DLL that a module of an import library stands for.
  Strings needed;      // DT_NEEDED, imported DLLs (not delay-loaded), dylibs.
  Strings rpath;
  Strings runpath;
  bool ignores_default_folders = false;  // Linked with -z nodefaultlib.
  Strings defined_versions;
  std::vector<std::pair<std::string, std::string>> needed_versions;  // Library, then version.
  std::string interpreter;
  size_t unnamed_exports = 0;  // A DLL's exports by ordinal alone, which are not among `symbols`.
};

struct Binary {
  BinaryKind kind = BinaryKind::unknown;
  // A thin archive's modules have only names: read each from its own file. An import library has
  // one module for each DLL, plus one for each ordinary object in it.
  std::vector<Module> modules;
  bool has_index = false;  // Archives.
  Strings script_inputs;   // What a linker script's GROUP and INPUT name: paths and -lname.
  std::string damage;      // Why it could not be read in full; empty if it could.
  Strings other_members;   // An archive's members that are not objects, such as another archive.
};

struct BinaryQuery {
  // Which symbols to keep, by name. If unset, all are kept.
  std::function<bool(std::string_view)> wanted;
  bool symbols = true;        // False reads none, and only an archive's first object.
  bool local_symbols = true;  // False skips them, and a shared library's static table.
  bool relocations = false;   // True fills needs_pic.
  bool device_code = false;   // True fills gpu_targets and the device symbols.
};

// False in a build without LLVM, where every binary file is of unknown kind.
bool can_read_binaries();

// Never crashes or throws, whatever the bytes: see Binary::damage.
Binary read_binary(std::string_view bytes, const BinaryQuery& query = {});

// Those of `names` that the file offers to a link. Made for scanning thousands of files: it uses
// hash tables and archive indexes, and touches few pages.
Strings offered_symbols(std::string_view bytes, const Strings& names);

struct SourceLine {
  std::string file;
  unsigned line = 0;
};

// Where the debug information of an object, or of an archive's members, puts each definition.
std::vector<std::optional<SourceLine>> source_lines(std::string_view bytes, const Strings& names);

}  // namespace linkdoctor
