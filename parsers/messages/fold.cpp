#include "parsers/messages/fold.h"

#include <algorithm>

#include "common/strings.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr char scope_colon = '\x01';
constexpr char drive_colon = '\x02';

// The ASCII character that stands for a code point, or 0.
char ascii_twin(char32_t c) {
  if (is_typographic_quote(c)) return '"';
  constexpr std::u32string_view wide = U"：，；（）。．…！、\u00A0\u202F\u3000\u200B";
  const size_t index = wide.find(c);
  return index == wide.npos ? '\0' : ":,;()...!,    "[index];
}

bool is_drive_colon(std::string_view text, size_t at) {
  return at > 0 && at + 1 < text.size() && (text[at + 1] == '\\' || text[at + 1] == '/') &&
         is_letter(text[at - 1]) && (at == 1 || !is_letter(text[at - 2])) &&
         !(at > 1 && text[at - 2] == '.');
}

// Returns the size of the character.
size_t fold_wide(std::string_view rest, char* folded) {
  const size_t before = rest.size();
  const char32_t c = next_code_point(rest);
  const size_t size = before - rest.size();
  const bool may_have_twin = c < 0xC0 || (c >= 0x2000 && c < 0x3040) || c >= 0xFF00;
  if (const char twin = may_have_twin ? ascii_twin(c) : '\0'; twin != '\0') {
    std::fill_n(folded, size, twin == '"' ? '"' : ' ');
    *folded = twin;
  }
  return size;
}

}  // namespace

std::string fold(std::string_view text) {
  std::string folded(text);
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\'' || c == '`') {
      folded[at] = '"';
    } else if (c == '\t') {
      folded[at] = ' ';
    } else if (c == ':' && text.substr(at).starts_with("::")) {
      folded[at] = scope_colon;
      folded[++at] = scope_colon;
    } else if (c == ':' && text.substr(0, at).ends_with("[abi")) {
      folded[at] = scope_colon;
    } else if (c == ':' && is_drive_colon(text, at)) {
      folded[at] = drive_colon;
    } else if (!is_ascii(c)) {
      at += fold_wide(text.substr(at), &folded[at]) - 1;
    }
  }
  return folded;
}

std::string squeeze(std::string_view folded) {
  std::string result(folded.size(), '\0');
  size_t size = 0;
  for (const char c : folded) {
    result[size] = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    size += is_gap(c) ? 0 : 1;
  }
  result.resize(size);
  return result;
}

std::string_view unfold(std::string_view text, std::string_view folded, size_t start, size_t end) {
  while (start < end && (is_gap(folded[start]) || is_continuation_byte(text[start]))) ++start;
  while (start < end && is_gap(folded[end - 1])) --end;
  while (start < end && end < text.size() && is_continuation_byte(text[end])) ++end;
  return text.substr(start, end - start);
}

}  // namespace linkdoctor
