#include "parsers/binaries/import_library.h"

#include <map>
#include <unordered_map>

#include "parsers/binaries/coff_file.h"

namespace linkdoctor {
namespace {

bool is_head_or_tail(std::string_view name) {
  return starts_with_any(name, {"_head_", "__head_"}) || name.ends_with("_iname");
}

ImportMember read_long_member(const CoffFile& object) {
  ImportMember member{.architecture = object.architecture()};
  for (const CoffSymbol& symbol : object.symbols()) {
    if (!symbol.external) continue;
    std::string_view name = symbol.name;
    const CoffSection* section = object.section_of(symbol);
    if (section == nullptr) {
      if (is_head_or_tail(name)) member.next_label = name;
    } else if (section->code) {
      member.code = true;
    } else if (strip_prefix(name, "__imp_")) {
      member.symbol = name;
    } else if (is_head_or_tail(name)) {
      member.label = name;
      if (name.ends_with("_iname")) member.dll = section->contents.padded_string();
    } else if (name.starts_with("__IMPORT_DESCRIPTOR_")) {
      if (const CoffSection* names = object.find_section(".idata$6")) {
        member.dll = names->contents.padded_string();
      }
    }
  }
  return member;
}

using MembersByLabel = std::unordered_map<std::string_view, const ImportMember*>;

std::string_view dll_of(const ImportMember& start, const MembersByLabel& labelled) {
  const ImportMember* member = &start;
  // From an export to the head, and from there to the tail.
  for (int step = 0; step < 2 && member->dll.empty(); ++step) {
    const auto next = labelled.find(member->next_label);
    if (next != labelled.end()) member = next->second;
  }
  return member->dll;
}

void add_export(Module& module, const BinaryQuery& query, std::string_view name, bool data) {
  if (BinarySymbol* symbol = add_symbol(module, query, name)) {
    symbol->defined = symbol->exported = true;
    symbol->data = data;
  }
}

}  // namespace

bool is_import_bookkeeping(std::string_view name) {
  return starts_with_any(name, {"__IMPORT_DESCRIPTOR_", "__NULL_IMPORT_DESCRIPTOR"}) ||
         name.ends_with("_NULL_THUNK_DATA") || starts_with_any(name, {"_head_lib", "__head_lib"}) ||
         (name.starts_with("_head_") && name.ends_with("_dll")) || name.ends_with("_dll_iname") ||
         name.ends_with("_a_iname");
}

std::optional<ImportMember> read_import_member(Bytes file) {
  if (const std::optional<ShortImport> import = read_short_import(file)) {
    return ImportMember{import->architecture, import->dll, import->symbol, import->code};
  }
  const CoffFile object(file);
  const auto& sections = object.sections();
  if (std::none_of(sections.begin(), sections.end(), [](const CoffSection& section) {
        return section.name.starts_with(".idata$");
      })) {
    return std::nullopt;
  }
  return read_long_member(object);
}

std::vector<Module> import_modules(const std::vector<ImportMember>& members,
                                   const BinaryQuery& query) {
  MembersByLabel labelled;
  for (const ImportMember& member : members) {
    if (!member.label.empty()) labelled.emplace(member.label, &member);
  }
  std::vector<Module> modules;
  std::map<std::string_view, size_t> module_of_dll;
  for (const ImportMember& member : members) {
    const std::string_view dll = dll_of(member, labelled);
    if (dll.empty() && member.symbol.empty()) continue;
    const auto [entry, is_new] = module_of_dll.emplace(dll, modules.size());
    if (is_new) {
      modules.push_back({.name = std::string(dll),
                         .format = ObjectFormat::coff,
                         .architecture = member.architecture,
                         .soname = std::string(dll)});
    }
    if (member.symbol.empty()) continue;
    Module& module = modules[entry->second];
    add_export(module, query, "__imp_" + std::string(member.symbol), !member.code);
    // A function also gets a stub under its plain name. A variable has only __imp_.
    if (member.code) add_export(module, query, member.symbol, false);
  }
  return modules;
}

}  // namespace linkdoctor
