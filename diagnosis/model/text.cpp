#include "diagnosis/model/text.h"

namespace linkdoctor {
namespace {

template <typename Id>
Text text_of(Id id, Blanks blanks) {
  Text text;
  text.id = std::move(id);
  text.blanks = std::move(blanks);
  return text;
}

}  // namespace

Text::Text(std::string data) : id(Items{{std::move(data)}, 1}) {}

bool Text::operator==(const Text& other) const {
  return id == other.id && blanks == other.blanks;
}

Text phrase(std::string key, Blanks blanks) {
  return text_of(PhraseId{std::move(key)}, std::move(blanks));
}

Text counted(std::string key, size_t count, Blanks blanks) {
  blanks.push_back({"count", std::to_string(count)});
  return phrase(std::move(key), std::move(blanks));
}

Text sentence(const Wording& wording, Blanks blanks) {
  return text_of(&wording, std::move(blanks));
}

Text listed(const Strings& items, size_t total, size_t shown) {
  // "and 1 more" takes as much room as the item itself.
  const size_t kept = std::min(total == shown + 1 ? total : shown, items.size());
  return text_of(Items{{items.begin(), items.begin() + static_cast<long>(kept)}, total}, {});
}

Text listed(const Strings& items) {
  return listed(items, items.size());
}

}  // namespace linkdoctor
