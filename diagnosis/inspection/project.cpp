// Most answers here rest on one question: which input of this link is made from this source? A
// definition in a source that has no input is a file left out of the build. One in a source that
// has an input was compiled, and went missing in some other way.
//
// The command or the build graph says so exactly. Without them it is inferred: an object or an
// archive's member by its name, checked against its symbols where sources share a name; a shared
// library by its symbols alone. Everything is worked out on first use, as it may read every source.
#include "diagnosis/inspection/project.h"

#include "common/paths.h"
#include "diagnosis/inspection/path_roles.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

constexpr size_t sample_size = 64;  // So many of a library's names show whose it is.

bool has_main(const SourceFile& file) {
  const auto is_main = [](const Entity& entity) {
    return entity.name == "main" && entity.is_definition && !entity.is_conditional;
  };
  return file.outline &&
         std::any_of(file.outline->entities.begin(), file.outline->entities.end(), is_main);
}

}  // namespace

Project::Project(const Link& link, Places& places, std::vector<const Symbol*> symbols)
    : link_(link), workspace_(link.workspace()), places_(places), symbols_(std::move(symbols)) {}

// A folder beside ours is a part of the project if the command uses something in it.
const Strings& Project::roots() {
  if (roots_) return *roots_;
  Strings& roots = roots_.emplace(workspace_.tree().roots);
  Strings used = link_.given();
  for (const std::string& folder : link_.command().values(ArgumentKind::include_directory))
    used.push_back(workspace_.full(folder));
  for (const std::string& source : link_.command().values(ArgumentKind::source))
    used.emplace_back(directory_of(workspace_.full(source)));
  for (const LinkInput& input : link_.inputs()) {
    if (!input.path.empty() && input.source.empty()) used.emplace_back(directory_of(input.path));
  }
  for (const std::string& each : std::unordered_set(used.begin(), used.end())) {
    const std::string folder = normal_path(each);
    // These tests take a file, so "/x" stands for any file in the folder.
    if (!contains(folder + "/x") && !places_.is_system_file(folder + "/x") &&
        !is_common_ground(workspace_, folder))
      add_once(roots, top_of_project(workspace_, folder));
  }
  return roots;
}

bool Project::contains(const std::string& path) {
  const std::string normal = normal_path(path);
  return directory_of(normal) == workspace_.directory() ||
         std::any_of(roots().begin(), roots().end(),
                     [&](const auto& root) { return is_below(normal, root); });
}

bool Project::is_in_another_checkout(const std::string& path) {
  if (contains(path)) return false;
  for (std::string folder(directory_of(normal_path(path)));
       !is_common_ground(workspace_, folder) && !is_below(workspace_.directory(), folder);
       folder = directory_of(folder)) {
    if (workspace_.type(join_path(folder, ".git")) != FileType::missing) return true;
  }
  return false;
}

std::string Project::from_top(const std::string& path) {
  const std::string normal = normal_path(workspace_.full(path));
  // A build folder named build-test or linux-debug says nothing of the files in it.
  if (const std::string& top = graph().top(); !top.empty() && is_below(normal, top))
    return normal.substr(top.size() + 1);
  for (const std::string& root : workspace_.tree().roots) {
    if (is_below(normal, root)) return normal.substr(root.size() + 1);
  }
  const std::string shown = workspace_.shown(normal);
  return is_absolute_path(shown) ? std::string(file_name(shown)) : shown;
}

bool Project::is_fake(const std::string& path) {
  if (!links_a_test_) {
    const auto is_test = [&](const LinkInput& input) {
      return input.is_object() &&
             is_beside_product(from_top(input.source.empty() ? input.path : input.source));
    };
    const Strings sources = link_.command().values(ArgumentKind::source);
    links_a_test_ = is_beside_product(from_top(link_.command().output())) ||
                    std::any_of(link_.inputs().begin(), link_.inputs().end(), is_test) ||
                    std::any_of(sources.begin(), sources.end(), [&](const auto& each) {
                      return is_beside_product(from_top(each));
                    });
  }
  return !*links_a_test_ && is_beside_product(from_top(path));
}

const BuildGraph& Project::graph() {
  return graph_ ? *graph_ : graph_.emplace(workspace_);
}

Sources& Project::sources() {
  if (sources_) return *sources_;
  Strings paths;
  for (const std::string& path : workspace_.tree().sources) {
    if (!contains(path)) continue;
    paths.push_back(path);
    if (!is_header_name(path)) ++stems_[std::string(stem_of(path))];
  }
  Strings identifiers;
  identifiers.reserve(symbols_.size());
  for (const Symbol* symbol : symbols_) identifiers.push_back(name_to_search_for(*symbol));
  sources_.emplace(workspace_, paths).search_for(identifiers);
  return *sources_;
}

const OwnSites& Project::sites(const Symbol& symbol) {
  const auto [known, is_new] = sites_.try_emplace(symbol.name);
  OwnSites& own = known->second;
  if (!is_new) return own;
  static_cast<Sites&>(own) = sources().look_up(symbol);
  const auto is_beside_this_build = [&](const Site& site) {
    const std::string& path = site.file->path;
    return is_fake(path) || is_for_another_system(from_top(path), link_.family());
  };
  // A file with its own main is another program. But a source that this link is made from counts,
  // whatever it looks like.
  const auto is_not_ours = [&](const Site& site) {
    const bool is_suspect =
        is_beside_this_build(site) || (site.entity->is_definition && has_main(*site.file));
    return is_suspect && (is_header_name(site.file->path) || input_from(*site.file) == nullptr);
  };
  std::copy_if(own.definitions.begin(), own.definitions.end(), std::back_inserter(own.fakes),
               [&](const Site& site) { return site.is_linkable() && is_beside_this_build(site); });
  for (std::vector<Site>* list : {&own.declarations, &own.definitions, &own.classes})
    std::erase_if(*list, is_not_ours);
  for (const Site& site : own.definitions) {
    const auto is_copy = [&](const Site& other) { return other.file->hash == site.file->hash; };
    if (!site.is_linkable() || std::any_of(own.linkable.begin(), own.linkable.end(), is_copy))
      continue;
    own.linkable.push_back(site);
    if (input_from(*site.file) == nullptr) own.unlinked.push_back(site);
  }
  return own;
}

bool Project::is_own_input(const LinkInput& input) {
  return !input.path.empty() && (input.is_object() || !places_.is_system_file(input.path));
}

bool Project::defines_any_of(const SourceFile& source, const std::string& binary) {
  const std::unordered_set<std::string>& names = link_.contents(binary).defined;
  const auto is_in_binary = [&](const Entity& entity) {
    if (!Site{&source, &entity}.is_linkable() || entity.name == "main") return false;
    if (names.contains(entity.name) || names.contains("_" + entity.name)) return true;
    const std::string_view identifier = identifier_of(entity);
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      if (!linkdoctor::contains(name, identifier)) return false;
      const Symbol symbol = parse_symbol(name);
      const SymbolMatcher matcher(symbol, [](const std::string&) { return false; });
      return matcher.compare(entity, *source.outline) != Likeness::other;
    });
  };
  const std::vector<Entity>& all = source.outline->entities;
  return std::any_of(all.begin(),
                     all.begin() + static_cast<long>(std::min(all.size(), 8 * sample_size)),
                     is_in_binary);
}

bool Project::is_made_from(const LinkInput& input, const SourceFile& source) {
  if (!input.source.empty()) return normal_path(workspace_.full(input.source)) == source.path;
  if (const std::string file = workspace_.identity(input.path); graph().makes(file)) {
    return input.is_object() ? has_item(graph().inputs_of(file), source.path)
                             : has_item(graph().products_of(source.path), file);
  }
  // An object that is empty or damaged has nothing but its name to go by.
  if (is_object_name(input.path) && input.binary.modules.empty())
    return stem_of(input.path) == stem_of(source.path);
  const auto has_its_name = [&](const Module& module) {
    return stem_of(module.name) == stem_of(source.path) ||
           file_name(module.source) == file_name(source.path);
  };
  const auto& modules = input.binary.modules;
  const bool is_named_so =
      (input.is_object() && stem_of(input.path) == stem_of(source.path)) ||
      (!input.is_shared() && std::any_of(modules.begin(), modules.end(), has_its_name));
  // A shared library has no members to go by, and several folders may each have an init.c.
  if (!source.outline) return is_named_so;
  if (input.is_shared()) return defines_any_of(source, input.path);
  return is_named_so &&
         (stems_[std::string(stem_of(source.path))] == 1 || defines_any_of(source, input.path));
}

const LinkInput* Project::input_from(const SourceFile& source) {
  const auto [known, is_new] = inputs_.try_emplace(&source, nullptr);
  if (!is_new) return known->second;
  for (const LinkInput& input : link_.inputs()) {
    if (is_own_input(input) && is_made_from(input, source)) return known->second = &input;
  }
  // Without a trial, the command's own sources have no objects to be inputs.
  static const LinkInput compiled_here;
  for (const std::string& each : link_.command().values(ArgumentKind::source)) {
    if (normal_path(workspace_.full(each)) == source.path) known->second = &compiled_here;
  }
  return known->second;
}

const Project::InputCounts& Project::inputs_beside(const SourceFile& source) {
  const auto [known, is_new] = neighbours_.try_emplace(directory_of(source.path));
  if (!is_new) return known->second;
  size_t left = sample_size;
  for (const SourceFile& other : sources().files()) {
    if (directory_of(other.path) != known->first || is_header_name(other.path)) continue;
    if (left-- == 0) break;
    const LinkInput* input = input_from(other);
    if (input != nullptr)
      ++known->second[input->is_archive() || input->is_shared() ? input : nullptr];
  }
  return known->second;
}

const LinkInput* Project::home_for(const SourceFile& source, const LinkInput* user) {
  const InputCounts& neighbours = inputs_beside(source);
  if (user != nullptr && neighbours.contains(user)) return user;
  const auto most =
      std::max_element(neighbours.begin(), neighbours.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == neighbours.end() ? nullptr : most->first;
}

bool Project::builds(const std::string& library) {
  const auto [known, is_new] = builds_.try_emplace(library, false);
  if (!is_new || places_.is_system_file(library) || !contains(library)) return known->second;
  if (graph().makes(workspace_.identity(library))) return known->second = true;
  std::vector<Symbol> sample;
  Strings identifiers;
  for (const std::string& name : link_.contents(library).defined) {
    if (sample.size() == sample_size) break;
    identifiers.push_back(name_to_search_for(sample.emplace_back(parse_symbol(name))));
  }
  sources().search_for(identifiers);
  return known->second = std::any_of(sample.begin(), sample.end(), [&](const Symbol& symbol) {
           return !sites(symbol).linkable.empty();
         });
}

std::string Project::rule_for_library(std::string_view name) {
  const std::string made = graph().library_named(name);
  return made.empty() ? makefiles().rule_for_library(name) : workspace_.shown(made);
}

bool Project::has_source_named(std::string_view object) {
  sources();
  // Automake and Meson put a target's or a folder's name before an object's.
  for (std::string_view stem = stem_of(object);; stem.remove_prefix(stem.find_first_of("-_") + 1)) {
    if (stems_.contains(stem)) return true;
    if (stem.find_first_of("-_") == std::string_view::npos) return false;
  }
}

const Makefiles& Project::makefiles() {
  if (makefiles_) return *makefiles_;
  Strings paths = workspace_.tree().makefiles;
  std::erase_if(paths, [&](const std::string& path) { return !contains(path); });
  return makefiles_.emplace(workspace_, paths);
}

}  // namespace linkdoctor
