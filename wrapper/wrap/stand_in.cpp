// We were found in the tool's place, so the same search would find us again. The tool is the one
// that LINKDOCTOR_TOOL or a .tool file names, or else the next that the caller would have found.
// What must never happen is a loop: through ourselves, a copy of us, or a ccache that leads back
// here.
#include "wrapper/wrap/stand_in.h"

#include "common/paths.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/programs.h"
#include "wrapper/wrap/recognise.h"

namespace linkdoctor {
namespace {

constexpr const char* tool_variable = "LINKDOCTOR_TOOL";

// ccache, posing as g++, looks for the next g++ on PATH just as we do; so does another release of
// linkdoctor. This variable lists those of them that a command has been through.
constexpr const char* passed_variable = "LINKDOCTOR_PASSED";

// Unix has a `link` too, and Git brings it to Windows. It always comes with `unlink`.
bool is_coreutils_link(const std::string& path) {
  return equals_ignoring_case(file_stem(path), "link") &&
         !as_program(join_path(directory_of(path), "unlink")).empty() &&
         (on_windows || file_extension(path).empty());
}

bool is_real_tool(const std::string& path) {
  const Strings passed = local_files().path_list(passed_variable);
  return !is_linkdoctor(path) && !is_coreutils_link(path) &&
         !has_item(passed, local_files().real_path(path));
}

std::string search(const std::string& name, const Strings& directories) {
  return search_program(name, directories, is_real_tool);
}

// The first line of <stand-in>.tool, which the CMake and Python packages write.
std::string recorded_tool(std::string_view stand_in) {
  if (file_extension(stand_in) == ".exe") stand_in.remove_suffix(4);
  const auto record = local_files().open(std::string(stand_in) + ".tool");
  if (!record) return {};
  return std::string(trim(record->view().substr(0, record->view().find('\n'))));
}

Strings prefix_directories(const Strings& driver) {
  Strings directories;
  for (size_t i = 1; i < driver.size(); ++i) {
    std::string_view word = driver[i];
    if (driver[i - 1] == "-B" || (strip_prefix(word, "-B") && !word.empty())) {
      directories.emplace_back(word);
    }
  }
  return directories;
}

// Goes on with the search of the compiler driver that found us in a -B folder. GCC leaves its
// folders in COMPILER_PATH. Clang leaves nothing, but is our parent.
std::string linker_of_driver(const std::string& name) {
  Strings driver = parent_command();
  const bool is_clang =
      !driver.empty() && !contains(file_name(driver[0]), "collect2") &&
      (contains(file_name(driver[0]), "clang") || environment_variable("COLLECT_GCC").empty());
  if (!is_clang) driver = {environment_variable("COLLECT_GCC")};

  Strings prefixes = prefix_directories(driver);
  for (std::string& folder : local_files().path_list("COMPILER_PATH")) prefixes.push_back(folder);
  if (std::string found = search(name, prefixes); !found.empty()) return found;

  Strings directories = path_directories();
  if (is_clang && contains(file_name(driver[0]), "clang")) {
    directories.emplace(directories.begin(), directory_of(locate_program(driver[0])));
  }
  const std::string target = target_of_driver(driver);
  const std::string found = target.empty() ? "" : search(target + "-" + name, directories);
  return found.empty() ? search(name, directories) : found;
}

std::string find_by_name(const std::string& name) {
  if (name == "ld" || name.starts_with("ld.")) return linker_of_driver(name);
  if (name != "link") return search(name, path_directories());
  for (const char* linker : {"link.exe", "link", "lld-link"}) {
    if (std::string found = search(linker, path_directories()); !found.empty()) return found;
  }
  return {};
}

std::string find_real_tool(const std::string& name, const std::string& stand_in) {
  for (const std::string& chosen : {environment_variable(tool_variable), recorded_tool(stand_in)}) {
    if (chosen.empty()) continue;
    if (directory_of(chosen).empty()) return find_by_name(chosen);
    if (std::string path = locate_program(chosen); !is_linkdoctor(path)) return path;
  }
  return find_by_name(name);
}

}  // namespace

void aim_at_real_tool(Launch& launch, const std::string& name, const std::string& stand_in) {
  launch.program = find_real_tool(name, stand_in);
  // GCC finds its own parts from argv[0]; by a bare name it would find us.
  launch.argv[0] = launch.program.empty() ? name : launch.program;

  Strings passed = local_files().path_list(passed_variable);
  add_once(passed, own_program());
  const std::string real_path = local_files().real_path(launch.program);
  if (is_compiler_launcher(real_path)) add_once(passed, real_path);
  launch.variables.push_back({passed_variable, join(passed, {&path_list_separator, 1})});
  // It named the tool for this stand-in, and not for the `ld` that the tool may run in turn.
  launch.variables.push_back({tool_variable, std::nullopt});
}

}  // namespace linkdoctor
