// Catalogs, rules and library tables are TOML. This is the only code that sees the TOML library,
// and every complaint about such a file goes through DataNode::fail, which knows file and line.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "common/named.h"
#include "common/strings.h"

namespace linkdoctor {

// The views must outlive whatever is loaded from them.
struct DataFile {
  std::string_view path;
  std::string_view text;
  bool built_in = true;     // The tests check built-in files in full, so loading may put that off.
  std::string_view packed;  // The text, parsed by the build; may be empty.
};

// The `format` that this release writes in its docs and reads in its files.
constexpr long data_format = 1;

inline std::string place_in(std::string_view path, size_t line) {
  return std::string(path) + ":" + std::to_string(line);
}

struct DataNode {
  enum class Type { table, array, string, integer, boolean };

  Type type = Type::table;
  std::string key;    // Its name in the parent table.
  std::string value;  // A scalar, as text.
  std::vector<DataNode> children;
  std::string_view path;
  size_t line = 1;

  // Throws InputError: "path:line: reason".
  [[noreturn]] void fail(std::string_view reason) const;

  const DataNode* find(std::string_view name) const;
  const DataNode& at(std::string_view name) const;
  void allow_only(std::initializer_list<std::string_view> names) const;

  // These fail if the node has another type.
  const std::string& string() const;
  Strings strings() const;  // One string counts as a list of one.
  long integer() const;
  bool boolean() const;
  const std::vector<DataNode>& entries() const;  // Of a table.

  template <NamedEnum Enum>
  Enum choice() const {
    const std::optional<Enum> named = value_named<Enum>(string());
    if (!named) fail("'" + key + "' must be one of " + join(all_names<Enum>(), ", "));
    return *named;
  }

  // For keys that may be absent.
  std::string string_at(std::string_view name, std::string_view fallback = {}) const;
  Strings strings_at(std::string_view name) const;
  const std::vector<DataNode>& tables_at(std::string_view name) const;
};

// Parses the file and checks its `format`. Throws InputError.
DataNode parse_data_file(const DataFile& file);

}  // namespace linkdoctor
