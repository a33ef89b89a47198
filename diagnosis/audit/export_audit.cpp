// The audit is set arithmetic: (needed by users and defined by the objects) less the exports. The
// hard part is that the sets spell a symbol differently. On 32-bit Windows a user needs __imp__f@4,
// the object defines _f@4, and the DLL may export f. A log or an `nm -C` listing may have only a
// readable name. SymbolMap hides all that: it tries the decorated spellings, and compares readable
// names only where one side has nothing better.
//
// What is missing is grouped by class or namespace, since one macro can export a whole class.
#include "diagnosis/audit/export_audit.h"

#include <unordered_map>
#include <unordered_set>

#include "common/paths.h"
#include "common/pattern.h"

namespace linkdoctor {
namespace {

template <typename Visit>
void for_each_symbol(const std::vector<NamedBinary>& files, Visit visit) {
  for (const NamedBinary& file : files) {
    for (const Module& module : file.binary.modules) {
      for (const BinarySymbol& raw : module.symbols) {
        if (!raw.local && !raw.device) visit(LibrarySymbol{&raw, &file, &module});
      }
    }
  }
}

// A listing names no machine. On 32-bit Windows, member functions are __thiscall, and every C name
// begins with an underscore or @.
bool is_32_bit_windows(const ExportInputs& inputs) {
  static const Pattern thiscall(R"(^\?.*@@[AEIMQU][AB]E)");
  static const Pattern underscored("^_[a-z]");
  for (const Module& module : inputs.library.binary.modules) {
    if (module.format != ObjectFormat::coff) return false;
    if (!module.architecture.empty()) return module.architecture == "x86";
  }
  std::string architecture;
  bool has_thiscall = false;
  bool has_underscored = false;
  bool has_bare = false;
  for_each_symbol(inputs.objects, [&](const LibrarySymbol& each) {
    if (architecture.empty()) architecture = each.module->architecture;
    if (!architecture.empty() || has_thiscall) return;
    const std::string_view name = without_import_prefix(each.raw->name);
    has_thiscall = thiscall.search(name).has_value();
    has_underscored |= each.raw->defined && underscored.search(name).has_value();
    has_bare |= !starts_with_any(name, {"_", "@", "?"}) || contains(name, "@@QEA");
  });
  return architecture.empty() ? has_thiscall || (has_underscored && !has_bare)
                              : architecture == "x86";
}

Symbol parse(const BinarySymbol& raw, const ExportAudit& audit) {
  const bool is_decorated = audit.has_underscores && !audit.plain_exports.contains(&raw);
  return parse_symbol(raw.name, {}, is_decorated ? Underscore::leading : Underscore::none);
}

// Finds a symbol by its decorated name or, where a log or `nm -C` gave none, by its readable one.
class SymbolMap {
 public:
  explicit SymbolMap(bool has_underscores) : has_underscores_(has_underscores) {}

  void add(const LibrarySymbol& symbol) {
    const auto [known, is_new] =
        by_name_.try_emplace(without_import_prefix(symbol.raw->name), symbol);
    if (!is_new && known->second.raw->weak && !symbol.raw->weak) known->second = symbol;
    has_readable_names_ |= is_readable_name(symbol.raw->name);
  }

  std::vector<LibrarySymbol> find(const Symbol& wanted) {
    const std::string_view name = without_import_prefix(wanted.mangled);
    // A 32-bit DLL exports _f as f, and _f@4 as f@4 or f.
    std::string_view bare = name;
    if (has_underscores_) strip_prefix(bare, "_");
    for (const std::string_view spelling :
         {name, bare, wanted.is_cxx() ? name : std::string_view(wanted.plain)}) {
      if (const auto found = by_name_.find(spelling); found != by_name_.end())
        return {found->second};
    }
    if (!wanted.mangled.empty() && !has_readable_names_) return {};
    if (by_comparable_.empty()) {
      for (const auto& [key, symbol] : by_name_)
        by_comparable_[comparable_name(parse_symbol(key))].push_back(symbol);
    }
    const auto found = by_comparable_.find(comparable_name(wanted));
    return found == by_comparable_.end() ? std::vector<LibrarySymbol>() : found->second;
  }

  const std::map<std::string_view, LibrarySymbol>& all() const { return by_name_; }

 private:
  std::map<std::string_view, LibrarySymbol> by_name_;
  std::unordered_map<std::string, std::vector<LibrarySymbol>> by_comparable_;
  bool has_underscores_;
  bool has_readable_names_ = false;
};

const std::string& scope_of(const Symbol& symbol) {
  return symbol.is_of_class() ? symbol.plain : symbol.scope;
}

bool shows_a_class(const Symbol& symbol) {
  return starts_with_any(symbol.name, {"public:", "protected:", "private:"}) ||
         !symbol.qualifiers.empty() ||
         (symbol.kind != SymbolKind::function && symbol.kind != SymbolKind::data &&
          symbol.is_cxx());
}

std::vector<Symbol> needs_of_users(const ExportInputs& inputs, const ExportAudit& audit) {
  // What any user defines is not needed from the library.
  std::unordered_set<std::string_view> seen;
  for_each_symbol(inputs.users, [&](const LibrarySymbol& each) {
    if (each.raw->defined) seen.insert(each.raw->name);
  });
  std::vector<Symbol> needs;
  for_each_symbol(inputs.users, [&](const LibrarySymbol& each) {
    if (!each.raw->defined && seen.insert(each.raw->name).second)
      needs.push_back(parse(*each.raw, audit));
  });
  return needs;
}

// What else would come with each class, and whether users have their own copies of any of it.
void weigh_classes(const ExportInputs& inputs, const SymbolMap& defined, SymbolMap& exported,
                   ExportAudit& audit) {
  const auto scope_with = [&](const Symbol& symbol) {
    const auto found = audit.scopes.find(scope_of(symbol));
    if (found == audit.scopes.end() || found->first.empty())
      return static_cast<ScopeAudit*>(nullptr);
    found->second.is_class |= shows_a_class(symbol);
    return &found->second;
  };
  for (const auto& [name, each] : defined.all()) {
    const Symbol symbol = parse_symbol(name);
    ScopeAudit* scope = scope_with(symbol);
    if (scope != nullptr && exported.find(symbol).empty()) ++scope->other_members;
  }
  // That count took in the missing members too.
  for (auto& [name, scope] : audit.scopes)
    scope.other_members -= std::min(scope.other_members, scope.missing.size());
  for_each_symbol(inputs.users, [&](const LibrarySymbol& each) {
    if (!each.raw->defined) return;
    const Symbol symbol = parse(*each.raw, audit);
    // Each Windows module has its own type information, which is never exported.
    if (ScopeAudit* scope = scope_with(symbol); scope && symbol.kind != SymbolKind::typeinfo) {
      add_once(scope->shared_members,
               symbol.kind == SymbolKind::vtable ? symbol.name : symbol.qualified);
      add_once(scope->sharing_users, file_name(each.file->path));
    }
  });
}

void note_library(const ExportInputs& inputs, SymbolMap& exported, ExportAudit& audit) {
  for (const Module& module : inputs.library.binary.modules) {
    audit.unnamed_exports += module.unnamed_exports;
    audit.is_windows |= module.format == ObjectFormat::coff;
    for (const std::string& version : module.defined_versions) add_once(audit.versions, version);
    for (const BinarySymbol& raw : module.symbols) {
      if (!raw.defined || !raw.exported) continue;
      exported.add({&raw, &inputs.library, &module});
      if (!raw.version.empty()) add_once(audit.versions, raw.version);
      if (is_image(inputs.library)) audit.plain_exports.insert(&raw);
    }
  }
  for (const auto& [name, each] : exported.all()) audit.exports.push_back(each.raw);
  audit.export_count = audit.exports.size() + audit.unnamed_exports;
}

// An ELF user that has its own copy of a variable shares it with the library through the export.
void note_shared_variables(const ExportInputs& inputs, SymbolMap& exported, ExportAudit& audit) {
  for_each_symbol(inputs.users, [&](const LibrarySymbol& each) {
    if (!each.raw->defined || !each.raw->data || each.raw->hidden) return;
    if (const auto found = exported.all().find(each.raw->name); found != exported.all().end())
      audit.used_exports.insert(found->second.raw);
  });
}

}  // namespace

bool is_image(const NamedBinary& file) {
  return file.binary.kind == BinaryKind::shared_library ||
         file.binary.kind == BinaryKind::executable;
}

bool is_readable_name(std::string_view name) {
  return contains(name, "(") || contains(name, "::") || contains(name, " ");
}

size_t ExportAudit::missing_count() const {
  size_t count = 0;
  for (const auto& [name, scope] : scopes) count += scope.missing.size();
  return count;
}

ExportAudit audit_exports(const ExportInputs& inputs) {
  ExportAudit audit;
  audit.has_underscores = is_32_bit_windows(inputs);
  SymbolMap exported(audit.has_underscores);
  note_library(inputs, exported, audit);
  if (!audit.is_windows) note_shared_variables(inputs, exported, audit);

  SymbolMap defined(audit.has_underscores);
  for_each_symbol(inputs.objects, [&](const LibrarySymbol& each) {
    if (!each.raw->defined) return;
    defined.add(each);
    if (is_image(*each.file)) audit.plain_exports.insert(each.raw);
  });
  std::unordered_set<const BinarySymbol*> listed;
  const auto place = [&](const Symbol& needed, bool is_error) {
    const std::vector<LibrarySymbol> exports = exported.find(needed);
    for (const LibrarySymbol& each : exports) audit.used_exports.insert(each.raw);
    if (!exports.empty()) {
      if (is_error) audit.already_exported.push_back(needed.name);
      return;
    }
    const std::vector<LibrarySymbol> definitions = defined.find(needed);
    if (is_error && definitions.empty()) audit.not_defined.push_back(needed.name);
    for (const LibrarySymbol& each : definitions) {
      if (!listed.insert(each.raw).second) continue;
      Symbol symbol = parse(*each.raw, audit);
      if (symbol.name == symbol.mangled && symbol.is_cxx()) symbol.name = needed.name;
      ScopeAudit& scope = audit.scopes[scope_of(symbol)];
      scope.is_class |= shows_a_class(symbol);
      scope.is_template |= contains(symbol.qualified, ">::");
      scope.missing.emplace_back(std::move(symbol), each);
    }
  };
  std::unordered_set<std::string_view> errors;
  for (const Symbol& needed : inputs.unresolved) {
    if (errors.insert(needed.mangled.empty() ? needed.name : needed.mangled).second)
      place(needed, true);
  }
  for (const Symbol& needed : needs_of_users(inputs, audit)) place(needed, false);
  if (!audit.scopes.empty()) weigh_classes(inputs, defined, exported, audit);
  return audit;
}

}  // namespace linkdoctor
