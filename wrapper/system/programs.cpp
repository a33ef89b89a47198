#include "wrapper/system/programs.h"

#include <filesystem>

#include "common/paths.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

std::uintmax_t size_of(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::file_size(std::u8string(path.begin(), path.end()), ignored);
}

}  // namespace

bool is_linkdoctor(const std::string& path) {
  // This runs before every command, and nearly always ends here.
  if (size_of(path) != size_of(own_program())) return false;
  const Files& files = local_files();
  if (files.real_path(path) == own_program()) return true;
  const auto theirs = files.open(path);
  const auto ours = theirs ? files.open(own_program()) : nullptr;
  if (!ours) return false;
  // The headers hold the sizes of all sections, and a build id or time stamp.
  constexpr size_t header_size = 4096;
  return ours->view().substr(0, header_size) == theirs->view().substr(0, header_size);
}

bool is_compiler_launcher(const std::string& path) {
  return is_one_of(to_lower(file_stem(local_files().real_path(path))),
                   {"ccache", "sccache", "distcc", "icecc", "buildcache", "colorgcc"});
}

std::string search_program(const std::string& name, const Strings& directories,
                           const std::function<bool(const std::string&)>& accept) {
  for (const std::string& directory : directories) {
    std::string path = as_program(join_path(directory, name));
    if (!path.empty() && accept(path)) return path;
  }
  return {};
}

std::string locate_program(const std::string& word) {
  if (word.find_first_of(on_windows ? "/\\:" : "/") != std::string::npos) {
    const std::string program = on_windows ? as_program(word) : word;
    return program.empty() ? word : program;
  }
  return search_program(word, path_directories(), [](const std::string&) { return true; });
}

}  // namespace linkdoctor
