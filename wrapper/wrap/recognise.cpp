#include "wrapper/wrap/recognise.h"

#include "common/glob.h"
#include "common/paths.h"

namespace linkdoctor {
namespace {

bool is_probe_directory(const std::string& path) {
  const std::string folder = normal_path(path) + "/";
  return contains(folder, "CMakeFiles/CMakeTmp/") || contains(folder, "CMakeFiles/CMakeScratch/") ||
         glob_matches("*CMakeFiles/*/CompilerId[A-Z]*", folder) ||
         contains(folder, "meson-private/") || contains(folder, "/.qt/config.tests/") ||
         contains(folder, ".sconf_temp/");
}

bool is_probe_file(const std::string& word) {
  const std::string_view name = file_name(word);
  const bool is_test_program =
      is_one_of(file_stem(name), {"conftest", "flag_check"}) && file_extension(name) != ".py";
  return is_test_program || name.starts_with("cmTC_") ||
         contains(normal_path(word), "CMakeFiles/cmTC_") || is_probe_directory(word);
}

}  // namespace

std::string stand_in_name(std::string_view path) {
  std::string_view name = file_name(path);
  if (file_extension(name) == ".exe") name = file_stem(name);
  constexpr std::string_view own = "linkdoctor";
  if (!equals_ignoring_case(name.substr(0, own.size()), own)) return std::string(name);
  name.remove_prefix(own.size());
  // linkdoctor-0.1 and linkdoctor.old are linkdoctor.
  const bool names_a_tool = strip_prefix(name, "-") && !name.empty() && !is_digit(name[0]);
  return names_a_tool ? std::string(name) : std::string();
}

bool is_msvc_linker_argument(std::string_view word) {
  if (word.starts_with('@')) return true;
  if (is_one_of(file_extension(word), {".obj", ".res", ".lib"})) return true;
  if (!strip_prefix(word, "/") && !strip_prefix(word, "-")) return false;
  const size_t colon = word.find(':');
  const std::string name = to_lower(word.substr(0, colon));
  if (colon == std::string_view::npos) {
    return is_one_of(name, {"nologo", "dll", "debug", "lib", "incremental", "ltcg", "manifest",
                            "nodefaultlib", "noentry", "wx", "?"});
  }
  return name.size() > 1 && std::all_of(name.begin(), name.end(), is_word_character);
}

bool is_configure_probe(const Strings& argv, std::string_view directory) {
  return is_probe_directory(std::string(directory)) ||
         std::any_of(argv.begin() + 1, argv.end(), is_probe_file);
}

std::string target_of_driver(const Strings& argv) {
  for (size_t i = argv.size(); i-- > 1;) {
    std::string_view word = argv[i];
    if (strip_prefix(word, "--target=") || argv[i - 1] == "-target") return std::string(word);
  }
  const std::string_view name = argv.empty() ? std::string_view() : file_name(argv[0]);
  for (const char* driver : {"-clang", "-gcc", "-g++", "-gfortran", "-c++", "-cc"}) {
    const size_t end = name.find(driver);
    if (end != std::string_view::npos) return std::string(name.substr(0, end));
  }
  return {};
}

}  // namespace linkdoctor
