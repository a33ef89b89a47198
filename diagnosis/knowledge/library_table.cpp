#include "diagnosis/knowledge/library_table.h"

#include "common/glob.h"
#include "common/paths.h"

namespace linkdoctor {
namespace {

// Globs are filed under their first characters, so that a symbol meets only a few of them.
constexpr size_t index_width = 2;

// One more than the specificity of the best glob that matches; 0 if none does.
size_t match_score(const Strings& globs, std::string_view text) {
  size_t best = 0;
  for (const std::string& glob : globs) {
    if (glob_matches(glob, text)) best = std::max(best, glob_specificity(glob) + 1);
  }
  return best;
}

template <typename Score>
const Library* best_of(const std::deque<Library>& libraries, Score score) {
  const Library* best = nullptr;
  size_t best_score = 0;
  for (const Library& library : libraries) {
    if (const size_t each = score(library); each > best_score) {
      best_score = each;
      best = &library;
    }
  }
  return best;
}

// Boost's MSVC libraries keep their "lib".
size_t file_score(const Library& library, std::string_view file) {
  const std::string name = to_lower(library_name(file));
  std::string_view bare = name;
  strip_prefix(bare, "lib");
  return std::max(match_score(library.values("files"), name),
                  match_score(library.values("files"), bare));
}

VersionMarker read_marker(const DataNode& node) {
  node.allow_only({"symbols", "headers", "added", "removed", "instead"});
  return {node.strings_at("symbols"), node.strings_at("headers"), node.string_at("added"),
          node.string_at("removed"), node.string_at("instead")};
}

// The second column of a sorted table of "key<tab>value" lines.
std::string_view look_up_row(std::string_view table, std::string_view key) {
  while (!table.empty()) {
    const size_t start = table.substr(0, table.size() / 2).rfind('\n') + 1;
    const size_t end = std::min(table.find('\n', start), table.size());
    const std::string_view row = table.substr(start, end - start);
    const std::string_view name = row.substr(0, row.find('\t'));
    if (name == key) return trim(row.substr(name.size()));
    table = key < name ? table.substr(0, start) : table.substr(std::min(end + 1, table.size()));
  }
  return {};
}

}  // namespace

const Strings& Library::values(std::string_view key) const {
  static const Strings none;
  const auto found = keys.find(key);
  return found == keys.end() ? none : found->second;
}

std::string_view Library::value(std::string_view key) const {
  const Strings& all = values(key);
  return all.empty() ? std::string_view() : all.front();
}

Strings Library::link_words(Platform platform) const {
  if (platform == Platform::msvc) return values("windows");
  if (!value("flag").empty()) return values("flag");
  const bool has_names = !values("link").empty();
  if (!value("framework").empty() && (platform == Platform::macos || !has_names)) {
    return {"-framework", std::string(value("framework"))};
  }
  Strings names = values(platform == Platform::mingw && keys.contains("mingw") ? "mingw" : "link");
  if (names.empty() && platform == Platform::mingw && value("family") == "win32") {
    for (const std::string& file : values("windows")) names.push_back(to_lower(library_name(file)));
  }
  for (std::string& name : names) name.insert(0, "-l");
  return names;
}

bool Library::is_linked_as(std::string_view file) const {
  const std::string name = library_name(file);
  for (const std::string_view key : {"link", "mingw", "windows"}) {
    for (const std::string& own : values(key)) {
      if (equals_ignoring_case(key == "windows" ? file_stem(own) : own, name)) return true;
    }
  }
  return false;
}

bool Library::has_file(std::string_view file) const {
  return is_linked_as(file) || file_score(*this, file) > 0;
}

const VersionMarker* Library::marker_of_symbol(std::string_view plain) const {
  for (const VersionMarker& marker : versions) {
    if (match_score(marker.symbols, plain) > 0) return &marker;
  }
  return nullptr;
}

const VersionMarker* Library::marker_of_header(std::string_view header) const {
  for (const VersionMarker& marker : versions) {
    if (match_score(marker.headers, header) > 0) return &marker;
  }
  return nullptr;
}

const Strings& LibraryTable::key_names() {
  static const Strings names = split(
      "id name family language symbols headers files windows link mingw flag framework needs "
      "cmake_package cmake_target pkg_config static_macro dll_macro export_macro apt conda vcpkg "
      "brew pip debian windows_names upstream_cmake_package upstream_cmake_target removed instead",
      ' ');
  return names;
}

LibraryTable::LibraryTable(const std::vector<DataFile>& files) {
  for (const DataFile& file : files) {
    if (file_name(file.path) == "win32.tsv") {
      win32_functions_ = file.text;
      continue;
    }
    const DataNode root = parse_data_file(file);
    root.allow_only({"format", "library"});
    for (const DataNode& entry : root.tables_at("library")) add(entry);
  }
  index_symbols();
}

void LibraryTable::add(const DataNode& entry) {
  Library library;
  const std::string& id = entry.at("id").string();
  entry.at("name").string();
  for (const DataNode& key : entry.entries()) {
    if (key.key == "version") continue;
    if (!has_item(key_names(), key.key)) {
      key.fail("unknown key '" + key.key + "'; the keys here are version, " +
               join(key_names(), ", "));
    }
    library.keys[key.key] = key.strings();
  }
  for (const DataNode& marker : entry.tables_at("version")) {
    library.versions.push_back(read_marker(marker));
  }
  Library*& place = by_id_[id];
  if (place == nullptr) place = &libraries_.emplace_back();
  *place = std::move(library);
}

void LibraryTable::index_symbols() {
  const auto index = [this](const Strings& globs, const Library& library) {
    for (const std::string_view glob : globs) {
      const bool has_start = std::min(glob.find_first_of("*?["), glob.size()) >= index_width;
      globs_by_start_[glob.substr(0, has_start ? index_width : 0)].push_back({glob, &library});
    }
  };
  for (const Library& library : libraries_) {
    index(library.values("symbols"), library);
    for (const VersionMarker& marker : library.versions) index(marker.symbols, library);
  }
}

const Library* LibraryTable::by_id(std::string_view id) const {
  if (const auto listed = by_id_.find(id); listed != by_id_.end()) return listed->second;
  const auto generated = win32_libraries_.find(id);
  return generated == win32_libraries_.end() ? nullptr : &generated->second;
}

const Library* LibraryTable::by_plain_name(std::string_view name) const {
  const Glob* best = nullptr;
  for (const size_t width : {index_width, size_t{0}}) {
    const auto bucket = globs_by_start_.find(name.substr(0, width));
    if (bucket == globs_by_start_.end()) continue;
    for (const Glob& glob : bucket->second) {
      if (!glob_matches(glob.text, name)) continue;
      if (best == nullptr || glob_specificity(glob.text) > glob_specificity(best->text))
        best = &glob;
    }
  }
  return best != nullptr ? best->library : nullptr;
}

const Library* LibraryTable::by_win32_function(std::string_view name) const {
  const std::string stem(look_up_row(win32_functions_, name));
  if (stem.empty()) return nullptr;
  const auto known = win32_libraries_.find(stem);
  if (known != win32_libraries_.end()) return &known->second;
  const std::string file = stem + ".lib";
  const Library* listed = best_of(libraries_, [&](const Library& each) -> size_t {
    return equals_ignoring_case(each.value("windows"), file) ? 1 : 0;
  });
  if (listed != nullptr) return listed;
  Library& library = win32_libraries_[stem];
  library.keys = {{"id", {stem}},
                  {"name", {stem}},
                  {"family", {"win32"}},
                  {"language", {"c"}},
                  {"windows", {file}}};
  return &library;
}

const Library* LibraryTable::by_symbol(const Symbol& symbol, Platform platform) const {
  if (is_windows(platform) && !symbol.is_cxx()) {
    if (const Library* library = by_win32_function(symbol.plain)) return library;
  }
  if (const Library* library = by_plain_name(symbol.plain)) {
    // Compilers give the C library's headers C linkage, so log(std::string) is the project's own.
    const bool is_c_runtime = library->value("family") == "c-runtime" ||
                              is_one_of(library->value("id"), {"libm", "pthread", "dl", "rt"});
    return symbol.is_cxx() && is_c_runtime && library->value("language") == "c" &&
                   !symbol.plain.starts_with('_')
               ? nullptr
               : library;
  }
  if (symbol.is_of_class()) {
    return by_plain_name(symbol.plain + "::" + symbol.base);
  }
  // A log does not always show whether its platform adds an underscore.
  const std::string_view printed = without_import_prefix(symbol.mangled);
  if (symbol.is_cxx() || !printed.starts_with('_')) return nullptr;
  if (printed != symbol.plain) return by_plain_name(printed);
  return platform == Platform::gnu ? nullptr : by_plain_name(printed.substr(1));
}

const Library* LibraryTable::by_header(std::string_view header) const {
  const std::string name = replace_all(header, "\\", "/");
  return best_of(libraries_, [&](const Library& each) {
    size_t score = match_score(each.values("headers"), name);
    for (const VersionMarker& marker : each.versions) {
      score = std::max(score, match_score(marker.headers, name));
    }
    return score;
  });
}

const Library* LibraryTable::by_file(std::string_view file) const {
  constexpr size_t exact = 1000;
  const std::string name = library_name(file);
  return best_of(libraries_, [&](const Library& each) -> size_t {
    if (!each.is_linked_as(file)) return file_score(each, file);
    return each.value("link") == name ? exact + 1 : exact;
  });
}

const Library* LibraryTable::by_framework(std::string_view framework) const {
  return best_of(libraries_, [&](const Library& each) -> size_t {
    return each.value("framework") == framework ? 1 : 0;
  });
}

}  // namespace linkdoctor
