// When util.c is renamed, util.o stays on disk and still defines its symbols. Linking it would
// succeed, with code that is never rebuilt. Yet a file that the build does not make may also be a
// vendor's, shipped without source. So being unknown to the build is not enough: there must be a
// sign that the file was made here, mostly that the project has a source for the symbol.
//
// A generated build graph is believed first. Without one, the names in Makefiles and the names of
// sources decide.
#include "diagnosis/inspection/leftovers.h"

#include "common/paths.h"
#include "diagnosis/inspection/cmake_tree.h"
#include "diagnosis/inspection/path_roles.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

// The same source is compiled with other flags there.
bool is_of_another_configuration(Project& project, const std::string& object) {
  const std::string own = configuration_named_by(project.from_top(object));
  const auto& inputs = project.link().inputs();
  return !own.empty() && std::none_of(inputs.begin(), inputs.end(), [&](const LinkInput& input) {
    return input.is_object() &&
           (!input.source.empty() || configuration_named_by(project.from_top(input.path)) == own);
  });
}

// A generated source may be gone again, but what it is generated from is there.
bool has_namesake_in(const Workspace& workspace, std::string_view folder, std::string_view object) {
  const std::vector<DirectoryEntry> entries = workspace.files().list(std::string(folder));
  return std::any_of(entries.begin(), entries.end(), [&](const DirectoryEntry& entry) {
    return entry.type == FileType::regular && stem_of(entry.name) == stem_of(object) &&
           is_one_of(file_extension(entry.name), {".in", ".y", ".yy", ".l", ".ll", ".proto", ".pyx",
                                                  ".idl", ".m4", ".rl", ".re", ".asm", ".gperf"});
  });
}

bool is_in_another_build_tree(Project& project, const std::string& library) {
  const Workspace& workspace = project.link().workspace();
  const std::string sources = source_folder(workspace, project.graph().top());
  const std::string top = top_of_cmake_tree(workspace, std::string(directory_of(library)));
  return !top.empty() && !sources.empty() && source_folder(workspace, top) == sources;
}

}  // namespace

bool is_leftover_object(Project& project, const std::string& object, const Symbol& symbol) {
  const bool has_source = !project.sites(symbol).linkable.empty();
  if (const BuildGraph& graph = project.graph(); graph.is_known()) {
    const std::string file = project.link().workspace().identity(object);
    // Another program's object has that program's flags.
    if (graph.makes(file)) return has_source && graph.is_only_for_programs(file);
    // Without a source, an object outside the build's folders may have been shipped as it is.
    return has_source || contains(object, ".dir/") || contains(object, ".p/");
  }
  if (has_source && is_of_another_configuration(project, object)) return true;
  const Makefiles& makefiles = project.makefiles();
  // Where Makefiles may not name their files, a source of that name keeps the object current.
  if (makefiles.name(stem_of(object))
          .value_or(project.has_source_named(object) || !makefiles.exist()))
    return false;
  const auto& inputs = project.link().inputs();
  return has_source || std::any_of(inputs.begin(), inputs.end(), [&](const LinkInput& input) {
           return input.is_object() &&
                  normal_path(directory_of(input.path)) == directory_of(object) &&
                  project.has_source_named(input.path);
         });
}

bool is_leftover_library(Project& project, const std::string& library, const Symbol& symbol) {
  const std::vector<Site>& sources = project.sites(symbol).linkable;
  if (sources.empty() || !project.contains(library)) return false;
  const BuildGraph& graph = project.graph();
  if (!graph.is_known()) {
    const Makefiles& makefiles = project.makefiles();
    const std::string name = library_name(library);
    // A library in another folder may have a build of its own, which is no Makefile.
    return directory_of(normal_path(library)) == project.link().workspace().directory() &&
           !makefiles.name(name).value_or(true) && !makefiles.name("lib" + name).value_or(true);
  }
  const std::string file = project.link().workspace().identity(library);
  // An external project is fetched into the build tree, and built there by rules of its own.
  if (graph.makes(file) || contains(file, "-prefix/") || contains(file, "/_deps/")) return false;
  const auto is_in_tree = [&](const std::string& path) { return is_below(path, graph.top()); };
  const Strings& roots = project.link().workspace().tree().roots;  // None in a home folder.
  const bool is_in_source = roots.empty() || is_within(roots.front(), graph.top());
  // A separate build tree holds only what was built or fetched, the latter with its source.
  if (is_in_tree(file) && !is_in_source) return !is_in_tree(sources.front().file->path);
  return !is_in_tree(file) && is_in_another_build_tree(project, library);
}

bool is_stale_member(Project& project, const LinkInput& archive, std::string_view member) {
  if (!archive.is_archive() || member.empty() || !project.is_own_input(archive)) return false;
  const Workspace& workspace = project.link().workspace();
  if (const std::string file = workspace.identity(archive.path); project.graph().makes(file)) {
    const Strings& objects = project.graph().inputs_of(file);
    return std::none_of(objects.begin(), objects.end(),
                        [&](const auto& object) { return file_name(object) == file_name(member); });
  }
  const auto is_current = [&](std::string_view name) {
    return project.has_source_named(name) && project.makefiles().name(stem_of(name)).value_or(true);
  };
  if (is_current(member) || has_namesake_in(workspace, directory_of(archive.path), member))
    return false;
  const auto& members = archive.binary.modules;
  const auto current = std::count_if(members.begin(), members.end(),
                                     [&](const Module& each) { return is_current(each.name); });
  // Where most have no source here, the archive was built somewhere else.
  return static_cast<size_t>(current) * 2 >= members.size();
}

}  // namespace linkdoctor
