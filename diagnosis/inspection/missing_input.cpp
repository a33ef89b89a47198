// "cannot find -lfoo" has many causes, and the first check in `run` that explains it wins. First
// come those that a file from elsewhere would only hide: a wrong sysroot, a library for another
// machine, an empty submodule. Then the search widens: the same name in another folder, a DLL with
// no import library, a similar name such as food.lib.
//
// If the project's build has a rule for the library, neither an installed copy nor a similar name
// will do. With no build of it in the project, the answer is that it has not been built yet.
#include "diagnosis/inspection/missing_input.h"

#include "common/paths.h"
#include "diagnosis/inspection/flavours.h"
#include "diagnosis/inspection/path_roles.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

// Equal for a library's spellings and flavours: -llibz, -lz.a, Z.lib, zd.lib, libz_static.a.
bool is_variant(std::string_view wanted, std::string_view found) {
  const auto bare = [](std::string_view name) {
    std::string lower = to_lower(library_name(library_name(name)));
    return lower.starts_with("lib") && lower.size() > 3 ? lower.substr(3) : lower;
  };
  std::string shorter = bare(wanted);
  std::string longer = bare(found);
  if (shorter.size() > longer.size()) std::swap(shorter, longer);
  std::string_view suffix = longer;
  return strip_prefix(suffix, shorter) &&
         (suffix.empty() ||
          (shorter.size() > 2 &&
           is_one_of(suffix, {"d", "_d", "-d", "_debug", "_static", "-static", "static", "-mt"})));
}

class Search {
 public:
  Search(std::string_view name, const LinkContext& context)
      : link_(context.link),
        workspace_(link_.workspace()),
        places_(context.places),
        project_(context.project),
        table_(context.table),
        input_(link_.find(name)) {
    result_.input = input_ != nullptr ? input_->spelling : name;
    if (input_ != nullptr && !input_->requested_by.empty())
      result_.requested_by = workspace_.shown(input_->requested_by);
  }

  MissingFacts run() {
    if (find_sysroot() || input_ == nullptr || check_search_path() || find_empty_submodule())
      return result_;
    if (!is_object_name(result_.input))
      own_rule_ = project_.rule_for_library(library_name(result_.input));
    if (find_same_name() || find_dll() || (own_rule_.empty() && find_variant())) return result_;
    result_.state = !result_.unusable.empty() ? MissingState::wrong_architecture
                    : own_rule_.empty()       ? MissingState::nowhere
                                              : MissingState::unbuilt;
    if (result_.state == MissingState::unbuilt) result_.found = own_rule_;
    return result_;
  }

 private:
  bool conclude(MissingState state, const std::string& path) {
    result_.state = result_.unusable.empty() ? state : MissingState::wrong_architecture;
    result_.found = workspace_.shown(path);
    result_.directory = workspace_.shown(std::string(directory_of(path)));
    result_.link = link_.spelling_for(path);
    if (result_.link == result_.input) result_.link = result_.found;
    return true;
  }

  // The C runtime is not where --sysroot says, but a folder near it has one.
  bool find_sysroot() {
    const std::string sysroot = link_.command().value_of({"--sysroot", "-sysroot"});
    if (sysroot.empty() || input_ != nullptr) return false;
    result_.unusable = sysroot;
    result_.state = MissingState::sysroot;
    ProjectTree tree;
    list_below(workspace_, workspace_.full(sysroot), 6, tree);
    tree.binaries.insert(tree.binaries.end(), workspace_.tree().binaries.begin(),
                         workspace_.tree().binaries.end());
    for (const std::string& path : tree.binaries) {
      if (file_name(path) != "crt1.o" || !link_.fits(workspace_.read_header(path))) continue;
      const std::string root =
          path.substr(0, contains(path, "/usr/lib") ? path.rfind("/usr/lib") : path.rfind("/lib"));
      if (workspace_.identity(root) == workspace_.identity(sysroot)) {
        result_.state = MissingState::none;
        return true;
      }
      if (result_.directory.empty()) result_.directory = workspace_.shown(root);
    }
    return true;
  }

  // True if the linker should have found it after all, and there is nothing to say.
  bool check_search_path() {
    if (input_->path.empty()) return false;
    if (link_.fits(input_->binary)) return true;
    result_.unusable = link_.shown(*input_);
    result_.target = describe_target(input_->binary.modules.front());
    const std::string flavour = find_flavour(link_, places_, *input_);
    return !flavour.empty() && conclude(MissingState::wrong_architecture, flavour);
  }

  // Git leaves a submodule's folder empty until it is asked to fetch it.
  bool find_empty_submodule() {
    Strings folders = link_.given();
    if (contains(result_.input, "/"))
      folders = {std::string(directory_of(workspace_.full(result_.input)))};
    for (const std::string& root : workspace_.tree().roots) {
      for (const std::string& line :
           split(workspace_.text(join_path(root, ".gitmodules"), size_t{1} << 20), '\n')) {
        if (!trim(line).starts_with("path") || !contains(line, "=")) continue;
        const std::string module = join_path(root, trim(line.substr(line.find('=') + 1)));
        const auto is_in_it = [&](const std::string& folder) {
          return is_within(normal_path(folder), module);
        };
        if (std::none_of(folders.begin(), folders.end(), is_in_it) ||
            !workspace_.files().list(module).empty())
          continue;
        result_.state = MissingState::submodule;
        result_.directory = workspace_.shown(module);
        return true;
      }
    }
    return false;
  }

  // Only the project's own build of its library will do.
  bool is_meant(const Place& place) {
    return own_rule_.empty() || (place.tier != Tier::system && project_.contains(place.path) &&
                                 !is_installed_copy(project_.from_top(place.path)));
  }

  bool find_same_name() {
    const bool by_name = result_.input.starts_with("-l") && !result_.input.starts_with("-l:");
    const std::string name = library_name(result_.input);
    const Place* indirect = nullptr;
    for (const Place* place : places_.all()) {
      const std::string_view file = file_name(place->path);
      const bool is_named = by_name ? library_name(file) == name
                                    : file == file_name(replace_all(result_.input, "-l:", ""));
      if (!is_named || !is_meant(*place) || !is_usable(*place)) continue;
      const bool is_shared = contains(file, ".so");
      // -lfoo does not find libfoo.so.1, so adding its folder would not help.
      const bool is_searchable = !contains(file, ".so.") && !(is_shared && input_->static_only) &&
                                 (file.starts_with("lib") || is_windows(link_.family()));
      const bool is_searched =
          result_.input.starts_with("-l") ||
          (link_.command().is_msvc() && file_name(result_.input) == result_.input);
      if (!is_searched) return conclude(MissingState::moved, place->path);
      if (is_searchable || !by_name) return conclude(MissingState::elsewhere, place->path);
      if (indirect == nullptr) indirect = place;
    }
    if (indirect == nullptr) return false;
    const bool is_shared = contains(file_name(indirect->path), ".so");
    return conclude(!is_shared            ? MissingState::other_name
                    : input_->static_only ? MissingState::shared_only
                                          : MissingState::versioned_only,
                    indirect->path);
  }

  bool is_usable(const Place& place) const {
    const Binary header = workspace_.read_header(place.path);
    const bool is_dll =
        header.kind == BinaryKind::shared_library && link_.family() == ToolFamily::msvc;
    return header.kind == BinaryKind::linker_script ||
           (!header.modules.empty() && header.damage.empty() && link_.fits(header) && !is_dll);
  }

  // A DLL that exports nothing gets no import library.
  bool find_dll() {
    for (const Place& place : places_.nearby()) {
      if (!equals_ignoring_case(file_name(place.path), library_name(result_.input) + ".dll"))
        continue;
      return conclude(link_.contents(place.path).defined.empty() ? MissingState::dll_without_exports
                                                                 : MissingState::dll_only,
                      place.path);
    }
    return false;
  }

  // A name that a header's #pragma asks for cannot be changed on the command.
  bool find_variant() {
    const Library* known = table_.by_file(result_.input);
    const Strings words = known != nullptr ? known->link_words(link_.family()) : Strings();
    for (const Place* place : places_.all()) {
      // -lzlib is the package's name for -lz.
      const bool is_known =
          words.size() == 1 && library_name(words[0]) == library_name(place->path);
      if (!result_.requested_by.empty() || !(is_known || is_variant(result_.input, place->path)) ||
          contains(place->path, ".so.") ||
          is_object_name(place->path) != is_object_name(result_.input) ||
          link_.has_file(place->path)) {
        continue;
      }
      if (is_usable(*place)) return conclude(MissingState::other_name, place->path);
    }
    return false;
  }

  const Link& link_;
  Workspace& workspace_;
  Places& places_;
  Project& project_;
  const LibraryTable& table_;
  const LinkInput* input_;
  std::string own_rule_;  // What the project's build calls this library, if it makes it.
  MissingFacts result_;
};

}  // namespace

MissingFacts find_missing_input(std::string_view name, const LinkContext& context) {
  return Search(name, context).run();
}

MissingFacts find_needed_library(std::string_view name, const LinkContext& context) {
  const Workspace& workspace = context.link.workspace();
  MissingFacts result{.state = MissingState::nowhere, .input = std::string(name)};
  for (const Place* place : context.places.all()) {
    // CUDA's stubs are for linking, and must not be found at run time.
    if (!equals_ignoring_case(library_name(place->path), library_name(name)) ||
        contains(place->path, "/stubs/"))
      continue;
    const Binary header = workspace.read_header(place->path);
    if (header.kind != BinaryKind::shared_library || header.modules.empty()) continue;
    if (!context.link.fits(header)) {
      if (result.state != MissingState::nowhere) continue;
      result.state = MissingState::wrong_architecture;
      result.unusable = workspace.shown(place->path);
      result.target = describe_target(header.modules.front());
      continue;
    }
    const bool is_exact = equals_ignoring_case(file_name(place->path), name);
    result.state = is_exact ? MissingState::elsewhere : MissingState::other_version;
    result.found = workspace.shown(place->path);
    result.directory = context.link.is_load()
                           ? normal_path(directory_of(place->path))
                           : workspace.shown(std::string(directory_of(place->path)));
    if (is_exact) break;
  }
  return result;
}

}  // namespace linkdoctor
