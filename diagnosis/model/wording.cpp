#include "diagnosis/model/wording.h"

namespace linkdoctor {

std::optional<std::string> fill_template(std::string_view text, const Lookup& lookup) {
  std::string result;
  while (!text.empty()) {
    const size_t close = text[0] == '{' ? text.find('}') : std::string_view::npos;
    if (text.starts_with("{{") || text.starts_with("}}")) {
      result += text[0];
      text.remove_prefix(2);
    } else if (close == std::string_view::npos) {
      result += text[0];
      text.remove_prefix(1);
    } else {
      const std::optional<std::string> value = lookup(text.substr(1, close - 1));
      if (!value) return std::nullopt;
      result += *value;
      text.remove_prefix(close + 1);
    }
  }
  return result;
}

Strings placeholders_of(std::string_view text) {
  Strings names;
  fill_template(text, [&](std::string_view name) { return names.emplace_back(name); });
  return names;
}

const Strings& supported_languages() {
  static const Strings languages = {"en", "ko", "zh-CN"};
  return languages;
}

Wording Wording::read(const DataNode& table) {
  Wording wording;
  for (const std::string& language : supported_languages()) {
    if (const DataNode* text = table.find(language)) wording.texts_[language] = text->string();
  }
  if (!wording.empty() && !wording.texts_.contains("en")) table.fail("'en' is missing");
  return wording;
}

const std::string& Wording::english() const {
  static const std::string none;
  return empty() ? none : texts_.at("en");
}

}  // namespace linkdoctor
