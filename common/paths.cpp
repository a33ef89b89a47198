#include "common/paths.h"

#include "common/strings.h"

namespace linkdoctor {

std::string_view file_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view directory_of(std::string_view path) {
  const size_t last = path.find_last_of("/\\");
  if (last == std::string_view::npos) return {};
  return path.substr(0, std::max<size_t>(last, 1));
}

std::string_view file_stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string file_extension(std::string_view path) {
  return to_lower(file_name(path).substr(file_stem(path).size()));
}

std::string_view stem_of(std::string_view path) {
  return file_name(path).substr(0, file_name(path).find('.'));
}

bool is_object_name(std::string_view path) {
  return is_one_of(file_extension(path), {".o", ".obj"});
}

bool is_below(std::string_view path, std::string_view folder) {
  return strip_prefix(path, folder) && path.starts_with('/');
}

bool is_within(std::string_view path, std::string_view folder) {
  return path == folder || is_below(path, folder);
}

bool is_absolute_path(std::string_view path) {
  return path.starts_with('/') || path.starts_with('\\') ||
         (path.size() > 2 && is_letter(path[0]) && path[1] == ':');
}

std::string join_path(std::string_view directory, std::string_view path) {
  if (directory.empty() || is_absolute_path(path)) return std::string(path);
  std::string result(directory);
  if (!directory.ends_with('/') && !directory.ends_with('\\')) result += '/';
  return result.append(path);
}

std::string normal_path(std::string_view path) {
  const std::string slashed = replace_all(path, "\\", "/");
  const bool has_drive = path.size() > 2 && is_letter(path[0]) && slashed.substr(1, 2) == ":/";
  // \\server\share keeps both of its slashes, and //usr/lib does not.
  const std::string root = has_drive ? slashed.substr(0, 3)
                           : slashed.starts_with("//") && path.starts_with('\\') ? "//"
                           : slashed.starts_with('/')                            ? "/"
                                                                                 : "";
  Strings kept;
  for (std::string& part : split(slashed.substr(root.size()), '/')) {
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != "." && (part != ".." || root.empty())) {
      kept.push_back(std::move(part));
    }
  }
  return kept.empty() && root.empty() ? "." : root + join(kept, "/");
}

std::string library_name(std::string_view path) {
  if (path.starts_with("-l") && !path.starts_with("-l:")) return std::string(path.substr(2));
  strip_prefix(path, "-l:");
  std::string_view name = file_name(without_member(path));
  if (file_extension(name) == ".lib") return std::string(file_stem(name));
  if (const size_t version = name.find(".so."); version != std::string_view::npos) {
    name = name.substr(0, version + 3);
  }
  for (const std::string_view suffix : {".dll.a", ".a", ".so", ".dylib", ".tbd", ".dll", ".DLL"}) {
    if (!strip_suffix(name, suffix)) continue;
    strip_prefix(name, "lib");
    break;
  }
  return std::string(name);
}

std::string_view without_member(std::string_view path) {
  if (!path.ends_with(')')) return path;
  int depth = 0;
  for (size_t i = path.size(); i-- > 0;) {
    if (path[i] == ')') ++depth;
    if (path[i] == '(' && --depth == 0) return path.substr(0, i);
  }
  return path;
}

}  // namespace linkdoctor
