#include "common/paths.h"
#include "diagnosis/inspection/project_tree.h"
#include "diagnosis/inspection/search_path.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

// A compiler's own headers, and those for other systems, are never the one that is wanted.
bool is_foreign(std::string_view directory) {
  const auto parts = {"/c++/", "/linux/", "/asm",    "/bits",    "/wine",
                      "/llvm", "/clang",  "/boost/", "/cuda/std"};
  return std::any_of(parts.begin(), parts.end(), [&](const char* part) {
    return contains(std::string(directory) + "/", part);
  });
}

Strings system_include_directories(const Step& step) {
  const Workspace& workspace = *step.workspace();
  Strings roots;
  if (!is_windows(step.platform())) roots = {"/usr/include", "/usr/local/include"};
  for (const std::string& prefix : toolkit_prefixes(workspace))
    roots.push_back(prefix + "/include");
  ProjectTree tree;
  for (const std::string& root : roots) list_below(workspace, root, 1, tree);
  // PyTorch's C++ frontend is the one well-known include root that lies deeper.
  for (const std::string& root : roots)
    tree.directories.push_back(root + "/torch/csrc/api/include");
  std::erase_if(tree.directories, is_foreign);
  return tree.directories;
}

Strings holding(const Strings& directories, std::string_view header, const Workspace& workspace) {
  Strings found;
  std::copy_if(directories.begin(), directories.end(), std::back_inserter(found),
               [&](const std::string& directory) {
                 return workspace.has_file(join_path(directory, header));
               });
  return found;
}

// Of several in the project, one under a folder named include is the public one.
void prefer_public(Strings& directories) {
  std::stable_partition(directories.begin(), directories.end(),
                        [](const std::string& each) { return contains(each, "/include"); });
  std::stable_partition(directories.begin(), directories.end(), [](const std::string& each) {
    return !contains(file_name(each), "test") && !contains(file_name(each), "mock");
  });
}

void answer(Step& step, const Diagnostic& message, Answers& answers) {
  Workspace* workspace = step.workspace();
  const std::string_view header = message.field("header");
  if (workspace == nullptr || header.empty() || is_absolute_path(header) || contains(header, ".."))
    return;
  Strings found = holding(workspace->tree().directories, header, *workspace);
  prefer_public(found);
  bool is_supported = !found.empty();
  if (found.empty()) {
    found = holding(system_include_directories(step), header, *workspace);
    // Many packages have a config.h. A folder in the name, or the table, makes it this one.
    is_supported = contains(header, "/") || step.library(message) != nullptr;
  }
  answers.set("state", found.empty() ? "nowhere" : is_supported ? "found" : "stranger");
  if (!found.empty()) answers.set("directory", workspace->shown(found.front()));
}

}  // namespace

Probe header_probe() {
  return {"include", {"state", "directory"}, answer, Cost::files};
}

}  // namespace linkdoctor
