#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/data_file.h"
#include "parsers/symbols/symbol.h"

namespace linkdoctor {

// What is being built for. It decides how a library is named.
enum class Platform { gnu, mingw, msvc, macos };

inline bool is_windows(Platform platform) {
  return platform == Platform::msvc || platform == Platform::mingw;
}

struct VersionMarker {
  Strings symbols;
  Strings headers;
  std::string added;
  std::string removed;
  std::string instead;
};

// One entry of the table. docs/library-table.md lists its keys.
struct Library {
  std::map<std::string, Strings, std::less<>> keys;
  std::vector<VersionMarker> versions;

  const Strings& values(std::string_view key) const;
  std::string_view value(std::string_view key) const;  // The first, or empty.

  // What a command needs for it: "cudnn.lib", "-lcudnn", "-pthread". May be empty.
  Strings link_words(Platform platform) const;

  // Whether a file or -l option names it: exactly as it is linked, or as any of its files.
  bool is_linked_as(std::string_view file) const;
  bool has_file(std::string_view file) const;

  const VersionMarker* marker_of_symbol(std::string_view plain) const;
  const VersionMarker* marker_of_header(std::string_view header) const;
};

class LibraryTable {
 public:
  static const Strings& key_names();

  // A later entry replaces an earlier one with its id. Throws InputError.
  explicit LibraryTable(const std::vector<DataFile>& files);

  const Library* by_id(std::string_view id) const;
  const Library* by_symbol(const Symbol& symbol, Platform platform) const;
  const Library* by_win32_function(std::string_view name) const;
  const Library* by_header(std::string_view header) const;
  const Library* by_file(std::string_view file) const;
  const Library* by_framework(std::string_view framework) const;

  const std::deque<Library>& all() const { return libraries_; }

 private:
  struct Glob {
    std::string_view text;
    const Library* library;
  };

  void add(const DataNode& entry);
  void index_symbols();
  const Library* by_plain_name(std::string_view name) const;

  std::deque<Library> libraries_;
  std::map<std::string, Library*, std::less<>> by_id_;
  std::unordered_map<std::string_view, std::vector<Glob>> globs_by_start_;
  std::string_view win32_functions_;
  mutable std::map<std::string, Library, std::less<>> win32_libraries_;
};

}  // namespace linkdoctor
