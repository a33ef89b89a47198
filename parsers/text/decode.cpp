// A log does not name its encoding, but we know what the tools say. So a line that is not UTF-8 is
// decoded with each code page that tools write, and the page that brings out a catalog's wording is
// right. A line without wording, such as a path, takes the page that was last found that way. If
// there is none, or it lacks the line's bytes, uchardet guesses.
//
// Mojibake is the same search one step back: the text is first encoded again, in each page that a
// viewer may have taken it for.
#include "parsers/text/decode.h"

#include <algorithm>
#include <utility>

#include "common/input_error.h"
#include "common/strings.h"
#include "parsers/text/code_page.h"
#include "parsers/text/utf16.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

// Longer lines are commands, which hold no wording to repair.
constexpr size_t longest_repaired_line = 32 << 10;
constexpr size_t remembered_searches = 1000;

const Strings& code_pages() {
  static const Strings pages = {"CP1252", "CP949",  "GB18030", "CP932",  "CP950",
                                "CP866",  "CP1251", "CP850",   "EUC-JP", "KOI8-R"};
  return pages;
}

std::string system_name(std::string_view encoding) {
  const std::string name = to_upper(encoding);
  if (to_number(name)) return name == "65001" ? "UTF-8" : "CP" + name;
  if (is_one_of(name, {"SHIFT-JIS", "SHIFT_JIS", "SJIS"})) return "CP932";  // Keeps 0x5C a '\'.
  if (is_one_of(name, {"UTF8", "UTF-8-SIG", "CP65001"})) return "UTF-8";
  return name == "LATIN-1" ? "ISO-8859-1" : name;
}

// Legacy text seldom forms a three-byte sequence of UTF-8 by chance.
bool is_mostly_utf8(std::string_view bytes) {
  size_t good = 0;
  size_t bad = 0;
  while (!bytes.empty()) {
    const size_t before = bytes.size();
    const bool failed = next_code_point(bytes) == replacement_character;
    const size_t size = before - bytes.size();
    if (size > 1) good += size - 1;
    if (size == 1 && failed) ++bad;
  }
  return good >= 4 && good >= 2 * bad;
}

// The words that have a byte outside ASCII, each with a space after it. Only they tell one encoding
// from another.
std::string non_ascii_words(std::string_view line) {
  std::string words;
  size_t start = 0;
  for (size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size()) {
      const bool may_be_second_byte = at > 0 && !is_ascii(line[at - 1]) && line[at] >= '@';
      if (!is_ascii(line[at]) || is_letter(line[at]) || may_be_second_byte) continue;
    }
    const std::string_view word = line.substr(start, at - start);
    if (!is_ascii(word)) words.append(word).push_back(' ');
    start = at + 1;
  }
  return words;
}

// One line can join a UTF-8 path from the build tool to a legacy message from the linker.
std::optional<std::string> decode_words(const std::string& page, std::string_view line) {
  std::string text;
  size_t done = 0;
  for (size_t at = 0; at < line.size();) {
    const std::string_view word = line.substr(at, line.find(' ', at) - at);
    if (is_valid_utf8(word) && word.size() >= count_code_points(word) + 4) {
      text += from_code_page(page, line.substr(done, at - done)).value_or("");
      text += word;
      done = at + word.size();
    }
    at += word.size() + 1;
  }
  const std::optional<std::string> rest = from_code_page(page, line.substr(done));
  if (!rest) return std::nullopt;
  return text + *rest;
}

// A tool's English, or its German without an umlaut, leaves ASCII only for the quotes around a
// name. They are wording too, but several pages share them, so they settle no more than their own
// line.
std::optional<std::string> decode_to_quotes(std::string_view line) {
  for (const std::string& page : code_pages()) {
    std::optional<std::string> text = from_code_page(page, line);
    std::u32string others;
    for (std::string_view rest = text ? *text : std::string_view(); !rest.empty();) {
      if (const char32_t c = next_code_point(rest); c >= 0x80 && c != U'\u00A0') others += c;
    }
    const bool has_pair = !others.empty() && others.front() != others.back();
    if (has_pair && std::all_of(others.begin(), others.end(), is_typographic_quote)) return text;
  }
  return std::nullopt;
}

// The bytes that a viewer took for Latin-1 or CP1252. It may have mixed the two.
std::optional<std::string> as_western_bytes(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = next_code_point(text);
    if (c <= 0xFF) {
      bytes += static_cast<char>(c);
    } else if (c == replacement_character) {
      bytes += '\x81';  // One of the five that CP1252 lacks.
    } else if (auto byte = to_code_page("CP1252", before.substr(0, before.size() - text.size()))) {
      bytes += *byte;
    } else {
      return std::nullopt;
    }
  }
  return bytes;
}

}  // namespace

LineDecoder::LineDecoder(Familiarity familiarity, std::string_view encoding)
    : familiarity_(std::move(familiarity)), encoding_(system_name(encoding)) {
  if (!encoding_.empty() && !from_code_page(encoding_, "")) {
    throw InputError("unknown encoding '" + valid_utf8(encoding) +
                     "'; try utf-8, utf-16, cp949, gbk, big5, shift_jis, cp1252 or cp866");
  }
}

std::string LineDecoder::decode(std::string_view line) {
  strip_prefix(line, byte_order_mark);
  if (is_ascii(line)) return std::string(line);
  if (!encoding_.empty()) return valid_utf8(from_code_page(encoding_, line).value_or(""));
  if (!is_valid_utf8(line)) return decode_legacy(line);
  if (std::optional<std::string> repaired = undo_mojibake(line)) return std::move(*repaired);
  return std::string(line);
}

std::string LineDecoder::decode_legacy(std::string_view line) {
  if (std::optional<std::string> text = decode_to_familiar(line)) return std::move(*text);
  if (is_mostly_utf8(line)) return valid_utf8(line);
  if (!recent_page_.empty()) {
    const std::optional<std::string> text = decode_words(recent_page_, line);
    if (text && !contains(*text, "\uFFFD")) return valid_utf8(*text);
  }
  if (std::optional<std::string> text = decode_to_quotes(line)) return std::move(*text);
  const std::string guess = system_name(guesser_.guess(non_ascii_words(line)));
  const std::optional<std::string> text = guess.empty() ? std::nullopt : decode_words(guess, line);
  return valid_utf8(text ? *text : line);
}

std::optional<std::string> LineDecoder::decode_to_familiar(std::string_view line) {
  if (!familiarity_ || line.size() > longest_repaired_line) return std::nullopt;
  const size_t undecoded = familiarity_(valid_utf8(line));
  const auto attempt = [&](const std::string& page) -> std::optional<std::string> {
    const std::optional<std::string> text = decode_words(page, line);
    if (!text || familiarity_(*text) <= undecoded) return std::nullopt;
    recent_page_ = page;
    return valid_utf8(*text);
  };
  if (!recent_page_.empty()) {
    if (auto text = attempt(std::string(recent_page_))) return text;
  }
  for (const std::string& page : code_pages()) {
    if (auto text = attempt(page)) return text;
  }
  return std::nullopt;
}

// Text that was decoded in the wrong encoding and then saved as UTF-8.
std::optional<std::string> LineDecoder::undo_mojibake(std::string_view text) {
  if (!familiarity_ || text.size() > longest_repaired_line) return std::nullopt;
  const std::optional<std::string> western = as_western_bytes(text);
  if (western && (is_valid_utf8(*western) || is_mostly_utf8(*western))) return valid_utf8(*western);
  if (familiarity_(text) > 0) return std::nullopt;
  // A log repeats its folders' names on every line, and the search is slow.
  std::string words = non_ascii_words(text);
  if (searched_in_vain_.contains(words)) return std::nullopt;
  if (western) {
    if (auto repaired = decode_to_familiar(*western)) return repaired;
  }
  // Lines without a colon are no messages, and not worth the search.
  if (!contains(text, ":")) return std::nullopt;
  for (const char* shown_as : {"GB18030", "CP932", "CP437", "CP850", "CP866", "CP1251"}) {
    const std::optional<std::string> bytes = to_code_page(shown_as, text);
    if (!bytes) continue;
    if (is_mostly_utf8(*bytes) && familiarity_(valid_utf8(*bytes)) > 0) return valid_utf8(*bytes);
    if (auto repaired = decode_to_familiar(*bytes)) return repaired;
  }
  if (searched_in_vain_.size() == remembered_searches) searched_in_vain_.clear();
  searched_in_vain_.insert(std::move(words));
  return std::nullopt;
}

std::string decode_text(std::string_view bytes) {
  std::string narrow;
  Utf16Filter filter([&](std::string_view piece) { narrow += piece; });
  filter.feed(bytes);
  filter.finish();

  LineDecoder decoder;
  std::string text;
  for (std::string_view rest = narrow; !rest.empty();) {
    const size_t size = std::min(rest.find('\n'), rest.size() - 1) + 1;
    text += decoder.decode(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return text;
}

}  // namespace linkdoctor
