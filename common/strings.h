#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace linkdoctor {

using Strings = std::vector<std::string>;

// Case is folded for ASCII only, so the result never depends on the locale.
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
Strings split(std::string_view text, char separator);  // Drops empty pieces.
std::string join(const Strings& pieces, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::optional<long> to_number(std::string_view text);
std::string_view first_digits(std::string_view text);  // 86 for "sm_86a".

// Each removes the affix and returns true if it was there.
bool strip_prefix(std::string_view& text, std::string_view prefix);
bool strip_suffix(std::string_view& text, std::string_view suffix);

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
inline bool is_word_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

inline bool contains(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

// Where it is not a part of a longer identifier.
bool has_whole_word(std::string_view text, std::string_view word);

// In lower case: "npm", "auth" and "token" for NPM_authToken2.
Strings words_in_name(std::string_view name);

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

inline bool starts_with_any(std::string_view text,
                            std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return text.starts_with(prefix); });
}

template <typename Item, typename Value>
bool has_item(const std::vector<Item>& items, const Value& value) {
  return std::find(items.begin(), items.end(), value) != items.end();
}

// For short lists: it searches the whole list each time.
template <typename Item, typename Value>
void add_once(std::vector<Item>& items, Value&& value) {
  if (!has_item(items, value)) items.emplace_back(std::forward<Value>(value));
}

}  // namespace linkdoctor
