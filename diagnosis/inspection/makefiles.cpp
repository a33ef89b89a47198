#include "diagnosis/inspection/makefiles.h"

#include "common/paths.h"
#include "common/pattern.h"

namespace linkdoctor {
namespace {

constexpr size_t largest_file = size_t{4} << 20;

// The first group of each match.
Strings matches_of(const Pattern& pattern, std::string_view text) {
  Strings found;
  while (const auto match = pattern.search(text)) {
    found.emplace_back((*match)[1]);
    text.remove_prefix(static_cast<size_t>((*match)[0].end() - text.begin()));
  }
  return found;
}

}  // namespace

Makefiles::Makefiles(const Workspace& workspace, const Strings& paths) {
  static const Pattern include(R"((?m)^ *[-s]?include +([^$\s#]+))");
  static const Pattern library_rule(R"((?m)^([^\s#]+\.(?:a|so|lib|dylib)) *:[^=])");
  for (const std::string& path : paths) {
    const std::string text = workspace.text(path, largest_file);
    text_ += text + "\n";
    for (const std::string& target : matches_of(library_rule, text)) {
      const std::string made = normal_path(join_path(directory_of(path), target));
      libraries_.try_emplace(library_name(target), contains(target, "$")
                                                       ? std::string(file_name(target))
                                                       : workspace.shown(made));
    }
    for (const std::string& other : matches_of(include, text)) {
      // The compiler's lists of headers name objects that are long gone.
      if (!is_one_of(file_extension(other), {".d", ".po", ".plo", ".depend"}))
        text_ += workspace.text(join_path(directory_of(path), other), largest_file) + "\n";
    }
  }
  // Not the comments, nor the rules that only list an object's headers.
  static const Pattern ignored(R"((?m)#.*|^[\w./-]+\.o(?:bj)? *:(?:.*\\\r?\n)*.*)");
  text_ = ignored.replace_all(std::move(text_), "");
  static const Pattern by_pattern(R"((?:wildcard|shell find)[^)]*\*)");
  name_all_files_ = exist() && !by_pattern.found_in(text_);
}

std::optional<bool> Makefiles::name(std::string_view word) const {
  return name_all_files_ ? std::optional(has_whole_word(text_, word)) : std::nullopt;
}

std::string Makefiles::rule_for_library(std::string_view name) const {
  const auto found = libraries_.find(name);
  return found == libraries_.end() ? "" : found->second;
}

}  // namespace linkdoctor
