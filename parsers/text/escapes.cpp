// Each repair here could also spoil a sound line: "[0m" may be text, and build\net.obj has a \n in
// it. So colours that lost their ESC, string escapes and Markdown's backslashes are undone only if
// the line as a whole shows that damage, as these do:
//   ^[[01m^[[Ka.c:3:^[[m^[[K error: ...
//   b'ld: cannot find -lz\ncollect2: error: ...'
//   undefined reference to `\_\_imp\_f'
#include "parsers/text/escapes.h"

#include <charconv>
#include <cstdint>
#include <utility>

#include "common/strings.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_any(char c, std::string_view set) {
  return set.find(c) != npos;
}

std::optional<char32_t> parse_digits(std::string_view digits, int base) {
  std::uint32_t value = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

// The size of the sequence that begins with a real ESC.
size_t escape_sequence_size(std::string_view text) {
  if (text.starts_with("\x1B]")) {  // A hyperlink or title, up to BEL or ESC \.
    const size_t end = text.find_first_of("\a\x1B", 2);
    return end == npos ? text.size() : end + (text[end] == '\a' ? 1 : 0);
  }
  if (text.starts_with("\x1B(")) return 3;
  if (!text.starts_with("\x1B[")) return 2;
  size_t size = 2;
  while (size < text.size() && text[size] >= ' ' && text[size] <= '?') ++size;
  return size + 1;
}

std::string without_escape_sequences(std::string_view line) {
  std::string result;
  for (size_t at = line.find('\x1B'); at != npos; at = line.find('\x1B')) {
    result += line.substr(0, at);
    line.remove_prefix(std::min(line.size(), at + escape_sequence_size(line.substr(at))));
  }
  return result += line;
}

std::string without_visible_colours(std::string_view line) {
  std::string result;
  for (size_t at = line.find('['); at != npos; at = line.find('[')) {
    const size_t end = line.find_first_not_of("0123456789;", at + 1);
    std::string_view before = line.substr(0, at);
    bool marked = false;
    for (const char* mark : {"␛", "\uFFFD", "←", "^[", "\\033", "\\x1b", "\\u001b", "\\e", "?"}) {
      marked = marked || strip_suffix(before, mark);
    }
    const bool colour =
        end != npos && is_any(line[end], "mK") &&
        (marked || end > at + 1 || before.empty() || line.substr(end + 1, 1) == "[");
    result += colour ? before : line.substr(0, at + 1);
    line.remove_prefix(colour ? end + 1 : at + 1);
  }
  return result += line;
}

struct Escape {
  size_t size = 0;  // 0: the backslash begins none.
  char32_t value = 0;
  bool is_byte = true;
};

Escape escape_at(std::string_view text) {
  if (text.size() < 2) return {};
  const size_t simple = std::string_view("nrt\\'\"").find(text[1]);
  if (simple != npos) return {2, static_cast<char32_t>("\n\r\t\\'\""[simple])};
  const size_t digits = text[1] == 'x' ? 2 : (text[1] == 'u' ? 4 : 0);
  if (digits == 0 || text.size() < 2 + digits) return {};
  const std::optional<char32_t> value = parse_digits(text.substr(2, digits), 16);
  if (!value) return {};
  return {2 + digits, *value, digits == 2};
}

// Paths such as build\x86\net.obj are made of valid escapes too, so it takes more than that.
bool is_escaped_string(std::string_view line) {
  if (contains(line, "\\r\\n") || contains(line, "Non-UTF-8 output")) return true;
  bool telling = false;
  for (size_t at = line.find('\\'); at != npos;) {
    const Escape escape = escape_at(line.substr(at));
    if (escape.size == 0) return false;
    const std::string_view before = line.substr(0, at);
    const std::string_view after = line.substr(at + escape.size);
    if (escape.value == '\n') {
      telling = telling || after.empty() || is_any(after[0], " /\"'[>") ||
                starts_with_any(after, {"\\n", "collect2", "make", "ninja:", "clang", "error"}) ||
                before.ends_with('\'') || before.ends_with("':") || before.ends_with(" status");
    } else if (escape.value >= 0x80) {
      // \x86 is more often a folder than a byte.
      telling = telling || !escape.is_byte || escape.value != 0x86;
    }
    at = line.find('\\', at + escape.size);
  }
  return telling || starts_with_any(line, {"b'", "b\""}) || contains(line, " b'") ||
         contains(line, " b\"");
}

std::optional<char32_t> entity_value(std::string_view name) {
  constexpr std::pair<std::string_view, char32_t> named[] = {
      {"quot", '"'},     {"apos", '\''},    {"lt", '<'},       {"gt", '>'},
      {"amp", '&'},      {"nbsp", ' '},     {"lsquo", 0x2018}, {"rsquo", 0x2019},
      {"ldquo", 0x201C}, {"rdquo", 0x201D}, {"laquo", 0xAB},   {"raquo", 0xBB}};
  for (const auto& [known, value] : named) {
    if (name == known) return value;
  }
  if (!strip_prefix(name, "#")) return std::nullopt;
  const bool hexadecimal = strip_prefix(name, "x");
  const std::optional<char32_t> value = parse_digits(name, hexadecimal ? 16 : 10);
  return value && *value < ' ' ? U' ' : value;
}

std::string without_entities(std::string_view line) {
  std::string result;
  for (size_t at = line.find('&'); at != npos; at = line.find('&')) {
    result += line.substr(0, at);
    line.remove_prefix(at + 1);
    const size_t end = line.substr(0, 9).find(';');
    const auto value = end == npos ? std::nullopt : entity_value(line.substr(0, end));
    append_code_point(result, value.value_or('&'));
    if (value) line.remove_prefix(end + 1);
  }
  return result += line;
}

std::string without_markdown_escapes(std::string_view line) {
  constexpr std::string_view punctuation = "*_<>[]()`#~|\\.-+!&";
  // In a line with a plain Windows path, build\_deps is one too.
  bool has_path = false;
  bool has_escape = false;
  for (size_t at = line.find('\\'); at != npos && at + 1 < line.size();
       at = line.find('\\', at + 2)) {
    has_path = has_path || !is_any(line[at + 1], punctuation);
    has_escape = has_escape || is_any(line[at + 1], "*_<>[`");
  }
  if (!has_escape) return std::string(line);

  std::string result;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\\' && at + 1 < line.size()) {
      const char next = line[at + 1];
      const bool outside_path = next == '*' && at > 0 && is_any(line[at - 1], " *");
      if (has_path ? outside_path || is_any(next, "<>") : is_any(next, punctuation)) ++at;
    }
    result += line[at];
  }
  return result;
}

}  // namespace

std::string without_colours(std::string_view line) {
  if (line.find('\x1B') != npos) return without_escape_sequences(line);
  if (line.find('[') != npos &&
      (contains(line, "[0m") || contains(line, "[m[K") || contains(line, "[39m") ||
       contains(line, "[K\uFFFD") || contains(line, "␛[") || contains(line, "^[[") ||
       contains(line, "[91m") || contains(line, "[m←[K") || contains(line, "[m\\033[K") ||
       contains(line, "[m\\e[K"))) {
    return without_visible_colours(line);
  }
  return std::string(line);
}

std::optional<std::string> unescape_string(std::string_view line) {
  if (line.find('\\') == npos || !is_escaped_string(line)) return std::nullopt;
  std::string bytes;
  for (size_t at = line.find('\\'); at != npos; at = line.find('\\')) {
    bytes += line.substr(0, at);
    const Escape escape = escape_at(line.substr(at));
    if (escape.size == 0) {
      bytes += '\\';
    } else if (escape.is_byte) {
      bytes += static_cast<char>(escape.value);
    } else {
      append_code_point(bytes, escape.value);
    }
    line.remove_prefix(at + std::max<size_t>(escape.size, 1));
  }
  return bytes += line;
}

std::string without_markup(std::string line) {
  // Web pages keep a log's spacing with no-break spaces.
  if (contains(line, "\u00A0")) line = replace_all(line, "\u00A0", " ");
  if (line.find('&') != npos && line.find(';') != npos) line = without_entities(line);
  if (line.find('\\') != npos) line = without_markdown_escapes(line);
  return line;
}

}  // namespace linkdoctor
