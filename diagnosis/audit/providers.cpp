#include "diagnosis/audit/providers.h"

#include <set>

#include "common/parallel.h"
#include "common/paths.h"
#include "common/pattern.h"
#include "diagnosis/inspection/places.h"
#include "diagnosis/inspection/symbol_index.h"
#include "diagnosis/step/tool_family.h"
#include "parsers/symbols/identifiers.h"

namespace linkdoctor {
namespace {

struct Hit {
  const Place* place;
  std::string symbol;
};

std::vector<Hit> find_by_index(const Symbol& wanted, Places& places) {
  std::vector<Hit> hits;
  for (const std::vector<Place>* each : {&places.nearby(), &places.system()}) {
    for (const Offer& offer : places.search(*each, {wanted.mangled}))
      hits.push_back({offer.place, wanted.name});
  }
  return hits;
}

std::vector<Hit> find_by_reading(const Symbol& wanted, Places& places, const Workspace& workspace) {
  NameFilter filter;
  filter.add(wanted);
  const bool is_exact = contains(wanted.name, "(") || wanted.kind == SymbolKind::vtable ||
                        wanted.kind == SymbolKind::typeinfo;
  const std::string comparable = comparable_name(wanted);
  // A cheap first test of each mangled name. Operators and destructors are not spelled out there.
  const std::string text =
      key_of(wanted).empty() || wanted.base.starts_with("operator") || wanted.base.starts_with('~')
          ? ""
          : wanted.base;
  const BinaryQuery query{
      .wanted = [&](std::string_view name) { return contains(name, text) && filter.matches(name); },
      .local_symbols = false};
  std::map<std::string, const Place*> files;
  for (const Place* place : places.all()) files.try_emplace(workspace.identity(place->path), place);
  std::vector<const Place*> distinct;
  distinct.reserve(files.size());
  for (const auto& [identity, place] : files) distinct.push_back(place);
  std::vector<Strings> found(distinct.size());
  in_parallel(distinct.size(), files_worth_a_thread, [&](size_t i) {
    if (!workspace.budget().allows_file()) return;
    const Binary binary = workspace.read(distinct[i]->path, query);
    for (const Module& module : binary.modules) {
      for (const BinarySymbol& raw : module.symbols) {
        if (!is_offered(raw, binary.kind)) continue;
        const Symbol symbol = parse_symbol_of(raw, module);
        if (is_exact ? comparable_name(symbol) == comparable : symbol.plain == wanted.plain)
          add_once(found[i], symbol.name);
      }
    }
  });
  std::vector<Hit> hits;
  for (size_t i = 0; i < distinct.size(); ++i) {
    for (const std::string& name : found[i]) hits.push_back({distinct[i], name});
  }
  return hits;
}

// Sanitizers and allocators define the runtime's own names, to stand in for them.
bool is_interposer(const std::string& path) {
  static const Pattern interposer(
      "^lib(?:(?:hw)?[altm]san|clang_rt|c_malloc_debug|memusage|(?:je|tc|mi|tbb)malloc|gccpp)");
  return interposer.found_in(file_name(path));
}

// libm-2.36.a is linked through the script libm.a.
std::string public_name_of(const std::string& path, const Workspace& workspace) {
  static const Pattern versioned(R"(-[0-9.]+\.a$)");
  const std::string script = versioned.replace_all(path, ".a");
  return script != path && workspace.read_header(script).kind == BinaryKind::linker_script ? script
                                                                                           : path;
}

// A Windows name may be asked about on any system.
std::vector<Text> table_hints(const Symbol& symbol, ToolFamily own, const LibraryTable& table) {
  for (const ToolFamily family : {own, ToolFamily::msvc}) {
    const Library* library = table.by_symbol(symbol, family);
    if (library == nullptr) continue;
    std::vector<Text> hints = {
        phrase("which-known", {{"library", std::string(library->value("name"))}})};
    const Strings words = library->link_words(family);
    if (!words.empty()) hints.push_back(phrase("which-link", {{"words", join(words, " ")}}));
    if (family == ToolFamily::gnu && !library->value("apt").empty())
      hints.push_back(phrase("which-install", {{"package", std::string(library->value("apt"))}}));
    return hints;
  }
  return {};
}

}  // namespace

std::vector<SymbolSearch> find_providers(const Strings& names, const Command& command,
                                         Workspace& workspace, const LibraryTable& table) {
  const Link link(workspace, command, tool_family_of(command), {});
  Places places(link);
  std::vector<SymbolSearch> all;
  for (const std::string& name : names) {
    workspace.budget().restart();
    const Symbol wanted = parse_symbol(name);
    std::vector<Hit> hits =
        wanted.mangled.empty() ? std::vector<Hit>() : find_by_index(wanted, places);
    // A bare name may also be a C++ function, or have a 32-bit underscore.
    if (hits.empty() && (wanted.mangled.empty() || !wanted.is_cxx()))
      hits = find_by_reading(wanted, places, workspace);
    const Library* library = table.by_symbol(wanted, link.family());
    const auto rank = [&](const Hit& hit) {
      const bool is_known = library != nullptr && library->is_linked_as(hit.place->path);
      return std::tuple(hit.place->tier, !is_known, is_interposer(hit.place->path),
                        hit.place->path.ends_with(".a"));
    };
    std::stable_sort(hits.begin(), hits.end(),
                     [&](const Hit& a, const Hit& b) { return rank(a) < rank(b); });
    std::vector<Provider>& providers = all.emplace_back(SymbolSearch{name}).providers;
    std::set<std::pair<std::string, std::string>> listed;
    for (const Hit& hit : hits) {
      if (!listed.emplace(hit.symbol, workspace.identity(hit.place->path)).second) continue;
      const Binary header = workspace.read_header(hit.place->path);
      providers.push_back({hit.symbol, workspace.shown(hit.place->path),
                           link.spelling_for(public_name_of(hit.place->path, workspace)),
                           link.fits(header) ? "" : describe_target(header.modules.front())});
    }
    if (providers.empty()) all.back().hints = table_hints(wanted, link.family(), table);
  }
  return all;
}

}  // namespace linkdoctor
