#include "diagnosis/inspection/places.h"

#include "common/parallel.h"
#include "common/paths.h"
#include "common/pattern.h"
#include "common/trace.h"
#include "diagnosis/inspection/project_tree.h"
#include "diagnosis/inspection/search_path.h"

namespace linkdoctor {

const Strings& Places::system_directories() {
  if (system_directories_) return *system_directories_;
  const Workspace& workspace = link_.workspace();
  Strings named = link_.implicit();
  for (const std::string& prefix : toolkit_prefixes(workspace)) {
    for (const std::string_view below :
         {"/lib64", "/lib", "/lib/x64", "/lib64/stubs", "/lib/stubs"}) {
      named.push_back(prefix + std::string(below));
    }
  }
  for (const std::string& directory : workspace.files().path_list("LD_LIBRARY_PATH"))
    named.push_back(directory);
  Strings& directories = system_directories_.emplace();
  for (const std::string& directory : named) {
    if (workspace.type(directory) == FileType::directory)
      add_once(directories, workspace.identity(directory));
  }
  return directories;
}

bool Places::is_system_file(const std::string& path) {
  const std::string directory = link_.workspace().identity(directory_of(path));
  static const Pattern standard("^(?:/usr)?/lib(?:32|64|x32|exec)?(?:/|$)");
  return standard.found_in(directory) || (has_item(system_directories(), directory) &&
                                          !is_within(directory, link_.workspace().directory()));
}

void Places::add_libraries_in(const std::string& directory, Tier tier,
                              std::vector<Place>& places) const {
  const std::vector<DirectoryEntry> entries = link_.workspace().files().list(directory);
  if (!link_.workspace().budget().allows_listing(entries.size())) return;
  for (const DirectoryEntry& entry : entries) {
    if (entry.type == FileType::regular && is_library_name(entry.name)) {
      places.push_back({join_path(directory, entry.name), tier});
    }
  }
}

const std::vector<Place>& Places::nearby() {
  if (nearby_) return *nearby_;
  Workspace& workspace = link_.workspace();
  std::vector<Place>& places = nearby_.emplace();
  Strings own_directories;
  for (const std::string& directory : link_.given()) {
    if (is_system_file(directory + "/.")) continue;
    add_libraries_in(directory, Tier::search_path, places);
    own_directories.push_back(normal_path(directory));
  }
  for (const LinkInput& input : link_.inputs()) {
    if (input.path.empty() || !input.source.empty()) continue;
    const std::string directory = normal_path(directory_of(input.path));
    if (!has_item(own_directories, directory) && !is_system_file(input.path))
      own_directories.push_back(directory);
  }
  // An SDK keeps its other flavours beside the folder in use: lib and lib64, Debug and Release.
  ProjectTree tree = workspace.tree();
  std::unordered_set<std::string> listed(tree.directories.begin(), tree.directories.end());
  for (const std::string& directory : own_directories) {
    const std::string parent(directory_of(directory));
    if (listed.contains(directory)) continue;
    const bool is_alone = is_common_ground(workspace, parent);
    if (listed.insert(is_alone ? directory : parent).second)
      list_below(workspace, is_alone ? directory : parent, is_alone ? 0 : 2, tree);
  }
  std::unordered_set<std::string> seen;
  for (const Place& place : places) seen.insert(normal_path(place.path));
  for (const std::string& path : tree.binaries) {
    if (seen.insert(path).second) places.push_back({path, Tier::project});
  }
  return places;
}

const std::vector<Place>& Places::system() {
  if (system_) return *system_;
  std::vector<Place>& places = system_.emplace();
  Strings directories = system_directories();
  for (const std::string& directory : link_.given()) {
    if (is_system_file(directory + "/."))
      add_once(directories, link_.workspace().identity(directory));
  }
  for (const std::string& directory : directories)
    add_libraries_in(directory, Tier::system, places);
  return places;
}

std::vector<const Place*> Places::all() {
  std::vector<const Place*> places;
  for (const Place& place : nearby()) places.push_back(&place);
  for (const Place& place : system()) places.push_back(&place);
  return places;
}

std::vector<Offer> Places::search(const std::vector<Place>& places, const Strings& names) const {
  const Workspace& workspace = link_.workspace();
  // Sorted by name, libz.so.1 and libz.so.1.2.13 follow libz.so: one file, to be offered once.
  const auto repeats_previous = [&](size_t i) {
    return i > 0 && places[i].path.starts_with(places[i - 1].path + ".") &&
           workspace.identity(places[i].path) == workspace.identity(places[i - 1].path);
  };
  std::vector<Strings> offered(places.size());
  in_parallel(names.empty() ? 0 : places.size(), files_worth_a_thread, [&](size_t i) {
    if (!workspace.budget().allows_file()) return;
    const auto bytes = workspace.files().open(places[i].path);
    if (bytes) offered[i] = offered_symbols(bytes->view(), names);
  });
  std::vector<Offer> offers;
  for (size_t i = 0; i < places.size(); ++i) {
    if (!offered[i].empty() && !repeats_previous(i))
      offers.push_back({&places[i], {offered[i].begin(), offered[i].end()}});
  }
  trace("searched " + std::to_string(places.size()) + " files; " + std::to_string(offers.size()) +
        " define something");
  return offers;
}

}  // namespace linkdoctor
