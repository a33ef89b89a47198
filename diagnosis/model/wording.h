// Templates with {placeholders}, as rule files and tables hold them in each language.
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

// The English template decides which facts a sentence needs, so a finding is the same in every
// language. Only report/ picks another.
class Wording {
 public:
  // Takes the keys en, ko and zh-CN from a table that may have others.
  static Wording read(const DataNode& table);

  bool empty() const { return texts_.empty(); }
  const std::string& english() const;
  const std::map<std::string, std::string, std::less<>>& texts() const { return texts_; }

 private:
  std::map<std::string, std::string, std::less<>> texts_;
};

}  // namespace linkdoctor
