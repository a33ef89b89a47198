#pragma once

#include <string>
#include <string_view>

namespace linkdoctor {

constexpr char32_t replacement_character = 0xFFFD;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Consumes one code point of a text that is not empty; a bad byte gives U+FFFD.
char32_t next_code_point(std::string_view& text);
void append_code_point(std::string& text, char32_t code_point);

inline bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
inline bool is_continuation_byte(char c) {
  return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}
bool is_ascii(std::string_view text);
bool is_valid_utf8(std::string_view text);

// The text with each bad byte replaced by U+FFFD.
std::string valid_utf8(std::string_view text);

size_t count_code_points(std::string_view text);

// Columns on a terminal: two for a wide character, none for a combining one.
size_t display_width(std::string_view text);

inline bool is_typographic_quote(char32_t c) {
  return std::u32string_view(U"‘’‚‛“”„‟«»‹›「」『』´＂＇′").find(c) != std::u32string_view::npos;
}

}  // namespace linkdoctor
