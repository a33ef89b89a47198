#include "diagnosis/report/language.h"

#include "common/input_error.h"

namespace linkdoctor {

Language::Language(const Knowledge& knowledge, std::string name) : name_(std::move(name)) {
  const std::vector<DataFile> files = knowledge.files_in("text/" + name_ + ".toml");
  if (files.empty()) throw InputError("no wording for the language '" + name_ + "'");
  const DataNode root = parse_data_file(files.front());
  for (const DataNode& each : root.at("text").entries()) phrases_[each.key] = each.string();
}

const std::string& Language::template_of(const Wording& wording) const {
  const auto found = wording.texts().find(name_);
  return found != wording.texts().end() ? found->second : wording.english();
}

std::optional<std::string> Language::fill(std::string_view text, const Blanks& blanks) const {
  return fill_template(text, [&](std::string_view name) -> std::optional<std::string> {
    for (const Blank& blank : blanks) {
      if (blank.name == name) return word(blank.value);
    }
    return std::nullopt;
  });
}

std::string Language::word(const Items& items) const {
  if (items.first.size() == 1 && items.total == 1) return items.first.front();
  std::string first = join(items.first, say("separator"));
  if (items.first.size() >= items.total) return first;
  return word(counted("and-more", items.total - items.first.size(), {{"items", first}}));
}

std::string Language::word(const Text& text) const {
  if (const auto* items = std::get_if<Items>(&text.id)) return word(*items);
  if (const auto* wording = std::get_if<const Wording*>(&text.id)) {
    // A translation of the user's may ask for a fact that the English does not.
    if (auto own = fill(template_of(**wording), text.blanks)) return std::move(*own);
    return fill((*wording)->english(), text.blanks).value_or("");
  }
  const std::string& key = std::get<PhraseId>(text.id).key;
  auto found = has_item(text.blanks, Blank{"count", std::string("1")}) ? phrases_.find(key + "-one")
                                                                       : phrases_.end();
  if (found == phrases_.end()) found = phrases_.find(key);
  return found == phrases_.end() ? key : fill(found->second, text.blanks).value_or(key);
}

}  // namespace linkdoctor
