// Our own text: templates with {placeholders}, in each language.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/data_file.h"

namespace linkdoctor {

// Gives a placeholder's text, or nothing if it has none.
using Lookup = std::function<std::optional<std::string>(std::string_view placeholder)>;

// Nothing if a placeholder has no value. What is filled in is never read as a template itself.
std::optional<std::string> fill_template(std::string_view text, const Lookup& lookup);

Strings placeholders_of(std::string_view text);

const Strings& supported_languages();

class Wording {
 public:
  // Takes the keys en, ko and zh-CN from a table that may have others.
  static Wording read(const DataNode& table);

  bool empty() const { return texts_.empty(); }
  const std::string& in(std::string_view language) const;  // English where it has no other.
  const std::map<std::string, std::string, std::less<>>& texts() const { return texts_; }

 private:
  std::map<std::string, std::string, std::less<>> texts_;
};

// The wording that belongs to no rule, from rules/text/<language>.toml.
class Phrases {
 public:
  using Values = std::map<std::string, std::string, std::less<>>;

  Phrases() = default;
  explicit Phrases(const DataFile& file);

  std::string say(std::string_view key, const Values& values = {}) const;

  // "3 errors". A key that ends in "-one" is used for 1, where the language has it.
  std::string count(std::string_view key, size_t number, Values values = {}) const;

  // "a, b, c and 4 more", of `total` items.
  std::string list(const Strings& items, size_t total, size_t shown = 3) const;

  const Values& all() const { return phrases_; }

 private:
  Values phrases_;
};

}  // namespace linkdoctor
