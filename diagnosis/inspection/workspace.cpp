#include "diagnosis/inspection/workspace.h"

#include "common/glob.h"
#include "common/paths.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {

bool SearchBudget::has_time() {
  const auto now = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point unset;
  deadline_.compare_exchange_strong(unset, now + longest_search);
  if (now > deadline_.load()) ran_out_of_time_ = true;
  return !ran_out_of_time_;
}

bool SearchBudget::allows_listing(size_t entries) {
  return (entries_ += entries) <= most_entries_listed && has_time();
}

bool SearchBudget::allows_file() {
  return ++files_ <= most_files_searched && has_time();
}

std::vector<LimitReached> SearchBudget::limits() const {
  std::vector<LimitReached> reached = reached_earlier_;
  if (entries_ > most_entries_listed)
    add_once(reached, LimitReached{"entries-listed", most_entries_listed});
  if (files_ > most_files_searched)
    add_once(reached, LimitReached{"files-searched", most_files_searched});
  if (ran_out_of_time_) add_once(reached, LimitReached{"search-time", longest_search.count()});
  return reached;
}

void SearchBudget::restart() {
  reached_earlier_ = limits();
  entries_ = files_ = 0;
  ran_out_of_time_ = false;
  deadline_ = std::chrono::steady_clock::time_point();
}

Workspace::Workspace(Inspector& inspector, std::string directory)
    : inspector_(inspector), directory_(std::move(directory)) {}

const Files& Workspace::files() const {
  return inspector_.files();
}
SearchBudget& Workspace::budget() const {
  return inspector_.budget();
}

std::string Workspace::full(std::string_view path) const {
  return join_path(directory_, path);
}

std::string Workspace::shown(const std::string& path) const {
  std::string normal = normal_path(full(path));
  // Past a symbolic link, ".." does not lead where it seems to.
  if (contains(path, "..") && identity(normal) != identity(path)) return path;
  std::string base = directory_;
  for (const std::string_view up : {"", "../", "../../"}) {
    if (directory_of(base).size() <= 1 && !up.empty()) break;
    if (normal == base) return up.empty() ? "." : std::string(up.substr(0, up.size() - 1));
    if (is_below(normal, base)) return std::string(up) + normal.substr(base.size() + 1);
    base = directory_of(base);
  }
  return normal;
}

std::string Workspace::identity(std::string_view path) const {
  const std::string real = files().real_path(full(path));
  return normal_path(real.empty() ? full(path) : real);
}

Strings Workspace::subdirectories(const std::string& directory, std::string_view glob) const {
  Strings found;
  for (const DirectoryEntry& entry : files().list(full(directory))) {
    if (entry.type == FileType::directory && glob_matches(glob, entry.name)) {
      found.push_back(join_path(full(directory), entry.name));
    }
  }
  return found;
}

OutputFault Workspace::why_unwritable(std::string_view path) const {
  const std::string file = full(path);
  const std::string folder(directory_of(file));
  if (type(folder) != FileType::directory) return OutputFault::no_folder;
  if (type(file) == FileType::directory && file != folder + file.back())
    return OutputFault::is_folder;
  const bool is_writable = files().is_writable(type(file) == FileType::other ? file : folder);
  return is_writable ? OutputFault::none : OutputFault::read_only;
}

std::string Workspace::text(std::string_view path, size_t most_bytes) const {
  const std::unique_ptr<FileBytes> bytes = files().open(full(path));
  return bytes ? std::string(bytes->view().substr(0, most_bytes)) : "";
}

ReadFile Workspace::reader() const {
  return [this](const std::string& path) -> std::optional<std::string> {
    constexpr size_t largest_response_file = size_t{256} << 20;
    if (!has_file(path)) return std::nullopt;
    return text(path, largest_response_file);
  };
}

Binary Workspace::read(std::string_view path, const BinaryQuery& query) const {
  const std::unique_ptr<FileBytes> bytes = files().open(full(path));
  if (!bytes) return {};
  Binary binary = read_binary(bytes->view(), query);
  if (binary.kind != BinaryKind::thin_archive) return binary;
  std::vector<Module> members;
  for (const Module& named : binary.modules) {
    const auto member = files().open(join_path(directory_of(full(path)), named.name));
    if (!member) {
      if (binary.damage.empty()) binary.damage = named.name;
      continue;
    }
    for (Module& module : read_binary(member->view(), query).modules) {
      module.name = file_name(named.name);
      members.push_back(std::move(module));
    }
  }
  binary.modules = std::move(members);
  return binary;
}

const std::string& Workspace::build_system() {
  if (build_system_) return *build_system_;
  static constexpr std::pair<std::string_view, std::string_view> markers[] = {
      {"CMakeCache.txt", "cmake"}, {"cmake_install.cmake", "cmake"}, {"meson-info", "meson"},
      {"setup.py", "setuptools"},  {"Cargo.toml", "cargo"},          {"Makefile", "make"},
      {"makefile", "make"},        {"GNUmakefile", "make"},          {"CMakeLists.txt", "cmake"},
      {"meson.build", "meson"}};
  for (const auto& [marker, system] : markers) {
    if (type(marker) != FileType::missing) return build_system_.emplace(system);
  }
  const std::vector<DirectoryEntry> entries = files().list(directory_);
  const bool has_project =
      std::any_of(entries.begin(), entries.end(),
                  [](const DirectoryEntry& entry) { return entry.name.ends_with(".vcxproj"); });
  return build_system_.emplace(has_project ? "msbuild" : "");
}

const ProjectTree& Workspace::tree() {
  if (!tree_) tree_ = list_project(*this);
  return *tree_;
}

Workspace& Inspector::workspace(const std::string& directory) {
  std::string path = normal_path(join_path(files_.current_directory(), directory));
  if (files_.type(path) != FileType::directory) path = normal_path(files_.current_directory());
  return workspaces_.try_emplace(path, *this, path).first->second;
}

}  // namespace linkdoctor
