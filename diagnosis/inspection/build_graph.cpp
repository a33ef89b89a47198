#include "diagnosis/inspection/build_graph.h"

#include "common/paths.h"
#include "diagnosis/inspection/cmake_tree.h"
#include "diagnosis/inspection/project_tree.h"
#include "parsers/messages/cues.h"

namespace linkdoctor {
namespace {

constexpr size_t largest_file = size_t{256} << 20;
constexpr size_t most_ninja_files = 64;

const Strings& listed(const std::unordered_map<std::string, Strings>& map, const std::string& key) {
  static const Strings none;
  const auto found = map.find(key);
  return found == map.end() ? none : found->second;
}

}  // namespace

BuildGraph::BuildGraph(const Workspace& workspace) : top_(top_of_cmake_tree(workspace)) {
  if (top_.empty() && workspace.type("meson-info") == FileType::directory)
    top_ = workspace.directory();
  if (top_.empty()) return;
  top_ = workspace.identity(top_);
  const auto text = [&](const std::string& path) {
    return workspace.text(join_path(top_, path), largest_file);
  };
  Strings files = {"build.ninja"};
  for (size_t i = 0; i < std::min(files.size(), most_ninja_files); ++i) {
    const NinjaFile file = read_ninja(text(files[i]));
    add(file.edges);
    for (const std::string& included : file.included) add_once(files, included);
  }
  if (is_known()) return;
  for (const std::string& folder : split(text("CMakeFiles/TargetDirectories.txt"), '\n'))
    add(read_generated_makefile(text(join_path(trim(folder), "build.make"))));
}

void BuildGraph::add(const std::vector<BuildEdge>& edges) {
  for (const BuildEdge& edge : edges) {
    for (const std::string& written : edge.outputs) {
      const std::string output = normal_path(join_path(top_, written));
      Strings& inputs = inputs_[output];
      for (const std::string& input : edge.inputs) {
        if (!is_source_file(input) && !is_object_name(input)) continue;
        inputs.push_back(normal_path(join_path(top_, input)));
        users_[inputs.back()].push_back(output);
      }
    }
  }
}

const Strings& BuildGraph::inputs_of(const std::string& file) const {
  return listed(inputs_, file);
}

Strings BuildGraph::products_of(const std::string& source) const {
  Strings products;
  for (const std::string& object : listed(users_, source)) {
    if (!is_object_name(object)) continue;
    for (const std::string& product : listed(users_, object)) add_once(products, product);
  }
  return products;
}

bool BuildGraph::is_only_for_programs(const std::string& object) const {
  const Strings& users = listed(users_, object);
  return !users.empty() && std::none_of(users.begin(), users.end(), is_library_name);
}

std::string BuildGraph::library_named(std::string_view name) const {
  std::string first;
  for (const auto& [file, inputs] : inputs_) {
    if (!inputs.empty() && is_library_name(file) && library_name(file) == name &&
        (first.empty() || file < first))
      first = file;
  }
  return first;
}

std::string BuildGraph::target_of(const std::string& product) const {
  // A target's own objects come after those of its object libraries.
  const Strings& objects = inputs_of(product);
  for (const std::string& object : objects) {
    if (cmake_target_in(object) == library_name(product)) return library_name(product);
  }
  return objects.empty() ? "" : std::string(cmake_target_in(objects.back()));
}

}  // namespace linkdoctor
