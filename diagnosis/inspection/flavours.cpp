// A file's name is a weak sign of what it is a build of: libz.a may be libz_pic.a or zd.lib in
// another flavour. Its definitions are a better one. Two files count as builds of one thing if the
// second defines more than half of a sample of the first's names, compared without decoration.
// File names narrow and order the search. They stand alone only if the input shows no definitions.
#include "diagnosis/inspection/flavours.h"

#include <map>

#include "common/paths.h"
#include "diagnosis/inspection/project_tree.h"
#include "parsers/symbols/identifiers.h"

namespace linkdoctor {
namespace {

// A few of the file's definitions are enough to recognise another build of it.
constexpr size_t sample_size = 200;
constexpr double most_of_them = 0.5;

using Settings = std::map<std::string, std::string>;

void add_settings(const Binary& binary, Settings& settings) {
  for (const Module& module : binary.modules) {
    for (const std::string& setting : module.mismatch_keys) {
      settings.try_emplace(setting.substr(0, setting.find('=')), setting);
    }
  }
}

bool agrees_with_objects(const Link& link, const Binary& binary) {
  Settings wanted;
  Settings own;
  for (const LinkInput& input : link.inputs()) {
    if (input.is_object()) add_settings(input.binary, wanted);
  }
  add_settings(binary, own);
  return std::all_of(own.begin(), own.end(), [&](const auto& setting) {
    return !wanted.contains(setting.first) || wanted.at(setting.first) == setting.second;
  });
}

using Names = std::unordered_set<std::string>;

// 32-bit and 64-bit builds decorate their names differently.
Names plain_names(const Contents& contents, size_t most) {
  Names names;
  for (const std::string& name : contents.defined) {
    if (names.size() == most) break;
    const Symbol symbol = parse_symbol(name);
    names.insert(symbol.is_cxx() ? symbol.plain : name_key(symbol.plain));
  }
  return names;
}

// How much of the sample the file defines, from 0 to 1.
double share_defined(const Names& sample, const Contents& file) {
  const Names other = plain_names(file, std::string::npos);
  const auto shared = std::count_if(sample.begin(), sample.end(),
                                    [&](const std::string& name) { return other.contains(name); });
  return sample.empty() ? 0 : static_cast<double>(shared) / static_cast<double>(sample.size());
}

}  // namespace

bool defines_the_same(const Link& link, const std::string& first, const std::string& second) {
  const Names sample = plain_names(link.contents(first), sample_size);
  return share_defined(sample, link.contents(second)) > most_of_them;
}

bool suits(const Link& link, const std::string& path) {
  // A GNU driver commonly makes a PIE by default, so a program is taken to need it too.
  const bool needs_pic =
      link.family() == ToolFamily::gnu && !link.command().has({"-static", "-no-pie"});
  const Binary binary = link.workspace().read(
      path, {.wanted = [](std::string_view) { return false; }, .relocations = needs_pic});
  const bool is_linkable =
      binary.kind != BinaryKind::executable && !binary.modules.empty() &&
      (binary.kind != BinaryKind::shared_library || link.family() != ToolFamily::msvc);
  const bool lacks_pic = std::any_of(binary.modules.begin(), binary.modules.end(),
                                     [](const Module& module) { return module.needs_pic; });
  return is_linkable && binary.damage.empty() && link.fits(binary) && !(needs_pic && lacks_pic) &&
         agrees_with_objects(link, binary);
}

bool is_hidden_in(const Link& link, const std::string& path, const Strings& names) {
  const auto wanted = [&](std::string_view name) { return has_item(names, name); };
  for (const Module& module : link.workspace().read(path, {.wanted = wanted}).modules) {
    for (const BinarySymbol& symbol : module.symbols) {
      if (symbol.defined && symbol.hidden) return true;
    }
  }
  return false;
}

std::string find_flavour(const Link& link, Places& places, const LinkInput& input) {
  const std::string name = to_lower(library_name(input.path));
  const bool is_object = is_object_name(input.path);
  const bool has_contents = !link.contents(input.path).defined.empty();
  // The same name first, then a related one such as libz_pic.a or zd.lib, then any other.
  const auto distance = [&](const Place& place) {
    const std::string other = to_lower(library_name(place.path));
    if (other == name) return 0;
    if (place.tier == Tier::system || !has_contents) return 3;
    return contains(other, name) || contains(name, other) ? 1 : is_object ? 3 : 2;
  };
  const Names sample = plain_names(link.contents(input.path), sample_size);
  const std::vector<const Place*> all = places.all();
  for (const int wanted : {0, 1, 2}) {
    // A stale build has most of the definitions too, so the fullest one wins.
    std::string best;
    double best_share = most_of_them;
    for (const Place* place : all) {
      if (distance(*place) != wanted || is_object_name(place->path) != is_object ||
          link.has_file(place->path))
        continue;
      if (best_share == 1 || !link.workspace().budget().allows_file()) return best;
      const double share = has_contents ? share_defined(sample, link.contents(place->path)) : 1;
      if (share > best_share && suits(link, place->path)) {
        best = place->path;
        best_share = share;
      }
    }
    if (!best.empty()) return best;
  }
  return "";
}

}  // namespace linkdoctor
