#include "diagnosis/engine/snippets.h"

#include "common/paths.h"
#include "diagnosis/inspection/cmake_tree.h"
#include "parsers/commands/words.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

using Values = std::map<std::string, Strings, std::less<>>;

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

// Values may come from a log, so each is quoted for the language of the snippet.
std::string quote(const std::string& value, std::string_view filter, Platform platform) {
  if (filter == "shell" && platform == Platform::msvc) return quote_word(value, Quoting::windows);
  if (filter == "shell")
    return is_valid_utf8(value) ? quote_word(value, Quoting::posix) : quote_bytes(value);
  if (filter == "make")
    return escaped(replace_all(quote_word(value, Quoting::posix), "$", "$$"), "#");
  if (filter == "string") return '"' + escaped(value, "\\\"") + '"';
  if (filter == "rust")
    return replace_all(replace_all(escaped(value, "\\\""), "{", "{{"), "}", "}}");
  if (filter == "meson") return "'" + escaped(value, "\\'") + "'";
  if (filter != "cmake") return value;
  const std::string slashed = replace_all(value, "\\", "/");
  const bool is_plain = slashed.find_first_of(" \t\"$;()#") == std::string::npos;
  return is_plain ? slashed : '"' + escaped(slashed, "\"$;") + '"';
}

// The linker's relative paths mean something else, or nothing, in a CMakeLists.txt.
std::string quote_cmake_path(const std::string& value, const Step& step) {
  const Workspace* workspace = step.workspace();
  if (workspace == nullptr || workspace->type(value) == FileType::missing)
    return quote(value, "cmake", step.platform());
  const CMakePath place = cmake_path(*workspace, value);
  std::string quoted = quote(place.path, "cmake", step.platform());
  if (!place.variable.empty())
    quoted.insert(quoted.starts_with('"') ? 1 : 0, "${" + place.variable + "}");
  return quoted;
}

void add_library_values(std::string_view name, const Step& step, Values& values) {
  const LibraryTable& table = step.knowledge().libraries();
  const Strings words = library_words(name, table, step.platform());
  if (const Library* library = table.by_id(name))
    values.insert(library->keys.begin(), library->keys.end());
  values["words"] = words;
  if (has_item(words, "-framework")) {
    values["items"] = {join(words, " ")};
    return;
  }
  Strings names;
  for (const std::string& word : words) {
    const bool is_name =
        word.starts_with("-l") || (file_name(word) == word && file_extension(word) == ".lib");
    if (is_name) names.push_back(library_name(word));
  }
  values["items"] = names.size() == words.size() ? names : words;
  if (names.size() == words.size()) values["names"] = names;
}

Values values_of(const Action& action, const Step& step) {
  Values values;
  for (const auto& [name, value] : action.arguments) {
    const bool is_flags = name == "flag" || (name == "with" && action.name == "replace-flag");
    values[name] = is_flags ? split(value, ' ') : Strings{value};
  }
  if (const auto library = action.arguments.find("library"); library != action.arguments.end()) {
    values.erase("flag");
    add_library_values(library->second, step, values);
  }
  if (const auto gpu = action.arguments.find("architecture");
      gpu != action.arguments.end() && gpu->second.size() > 1) {
    values["capability"] = {
        std::string(gpu->second)
            .insert(gpu->second.find_last_of("0123456789") % gpu->second.size(), ".")};
  }
  if (const auto runtime = action.arguments.find("runtime"); runtime != action.arguments.end()) {
    values["runtime_name"] = {std::string("MultiThreaded") +
                              (runtime->second.ends_with('d') ? "Debug" : "") +
                              (runtime->second.starts_with("MD") ? "DLL" : "")};
  }
  if (const auto standard = action.arguments.find("standard"); standard != action.arguments.end())
    values["msvc_standard"] = {msvc_standard_option(standard->second)};
  const std::string target = step.target();
  values.try_emplace("target", Strings{target.empty() ? "your_target" : target});
  return values;
}

std::optional<std::string> fill(std::string_view text, const Values& values, const Step& step) {
  return fill_template(text, [&](std::string_view placeholder) -> std::optional<std::string> {
    const size_t bar = std::min(placeholder.find('|'), placeholder.size());
    const std::string_view filter = placeholder.substr(std::min(bar + 1, placeholder.size()));
    const auto found = values.find(placeholder.substr(0, bar));
    if (found == values.end() || found->second.empty()) return std::nullopt;
    Strings quoted;
    for (const std::string& value : found->second) {
      // A bare "z" among a link's items is a library's name, even if a folder has it too.
      const bool is_path =
          filter == "cmake-path" && !(found->first == "items" && values.contains("names"));
      quoted.push_back(
          is_path ? quote_cmake_path(value, step)
                  : quote(value, filter.starts_with("cmake") ? "cmake" : filter, step.platform()));
    }
    // Cargo takes one word a line, so the statement is repeated for each.
    const std::string statement(text.substr(0, text.find('{')));
    if (filter == "rust") return join(quoted, "\");\n" + statement);
    return join(quoted, is_one_of(filter, {"string", "meson"}) ? ", "
                        : filter == "msbuild"                  ? ";"
                                                               : " ");
  });
}

std::string snippet_for(const ActionKind& kind, const Values& values, const Step& step) {
  const std::string suffix = step.platform() == Platform::msvc    ? "-msvc"
                             : step.platform() == Platform::macos ? "-macos"
                             : step.platform() == Platform::mingw ? "-mingw"
                                                                  : "";
  const std::string system = step.build_system();
  for (const std::string& key :
       {system + suffix, system, "command" + suffix, std::string("command")}) {
    const auto templates = kind.snippets.find(key);
    if (templates == kind.snippets.end()) continue;
    for (const std::string& each : templates->second) {
      // Shown with a byte replaced, it would name another file.
      if (auto snippet = fill(each, values, step)) return is_valid_utf8(*snippet) ? *snippet : "";
    }
    if (key.starts_with("command")) break;  // Another platform's command would mislead.
  }
  return "";
}

}  // namespace

std::string msvc_standard_option(const std::string& standard) {
  return "/std:c++" + standard + (standard == "23" ? "preview" : "");
}

Strings library_words(std::string_view library, const LibraryTable& table, Platform platform) {
  if (const Library* known = table.by_id(library)) return known->link_words(platform);
  const bool is_bare = !library.starts_with('-') && file_name(library) == library &&
                       library_name(library) == library;
  if (!is_bare) return {std::string(library)};
  return {platform == Platform::msvc ? std::string(library) + ".lib" : "-l" + std::string(library)};
}

std::optional<Fix> write_action(const Action& action, const std::string& text, const Step& step) {
  const ActionKind& kind = step.knowledge().actions().actions.at(action.name);
  const Values values = values_of(action, step);
  const std::optional<std::string> wording =
      text.empty() ? fill(kind.text.in(step.knowledge().language()), values, step) : text;
  Fix fix{wording.value_or(""), snippet_for(kind, values, step), action};
  const bool says_nothing =
      !wording || (action.name == "install-package" && fix.snippet.empty() && text.empty());
  return says_nothing ? std::nullopt : std::optional(fix);
}

}  // namespace linkdoctor
