// A log does not say how wide its console was, but its rows do: those that were broken end at that
// column, and hardly any goes past it. The width is judged anew around each row, since a paste may
// mix output with other text.
//
// At that edge a break stands for nothing but the blanks that were trimmed from the row. Anywhere
// else it must be guessed whether a space was lost: "unsigned" and "int" had one between them, and
// "cudnnCre" and "ate" had none.
#include "parsers/text/wraps.h"

#include <algorithm>
#include <optional>

#include "common/strings.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t narrowest_console = 40;
constexpr size_t widest_console = 400;

using Measure = size_t Row::*;

bool is_usual_width(size_t width) {
  constexpr size_t widths[] = {79, 80, 100, 119, 120, 132, 160};
  return std::find(std::begin(widths), std::end(widths), width) != std::end(widths);
}

// A few blanks at the edge may be the text's own, and a wide character may not have fitted.
bool reaches(const Row& row, Measure measure, size_t width) {
  const size_t used = row.*measure;
  const size_t slack = std::clamp<size_t>(row.trailing_blanks, 1, 5);
  return used <= width && used + slack >= width;
}

// Rows of one length are common. Those of a wrapped line differ from each other at their start.
bool begins_alike(const Row& a, const Row& b) {
  return a.content().substr(0, 6) == b.content().substr(0, 6);
}

bool is_console_width(const Rows& rows, size_t index, Measure measure, size_t width) {
  const size_t first = index - std::min(index, wrap_neighbourhood);
  const size_t last = std::min(rows.size() - 1, index + wrap_neighbourhood);
  size_t breaks = 0;
  size_t wider = 0;
  for (size_t i = first; i <= last; ++i) {
    const Row& row = rows[i];
    wider += row.*measure > width;
    const bool lacks_one =
        row.*measure + 1 == width && i < last &&
        (row.trailing_blanks == 1 ||
         (measure == &Row::columns && !is_ascii(rows[i + 1].content().substr(0, 1))));
    const bool exact = row.*measure == width || lacks_one;
    breaks +=
        exact && i < last && !rows[i + 1].content().empty() && !begins_alike(row, rows[i + 1]);
  }
  // Pasted reports mix wrapped output with other text.
  const size_t needed = is_usual_width(width) ? 1 : 2;
  return breaks >= needed + 2 * wider;
}

// The width of the console that the row fills, or 0.
size_t filled_width(const Rows& rows, size_t index, Measure measure) {
  const Row& row = rows[index];
  if (row.*measure < narrowest_console || row.*measure > widest_console) return 0;
  for (size_t width = row.*measure; reaches(row, measure, width); ++width) {
    if (rows[index + 1].*measure > width) continue;
    if (is_console_width(rows, index, measure, width)) return width;
  }
  return 0;
}

// How many columns stayed blank at the edge of a full row.
std::optional<size_t> room_at_edge(const Rows& rows, size_t index) {
  if (index + 1 >= rows.size() || rows[index + 1].text.empty()) return std::nullopt;
  std::optional<size_t> room;
  for (const Measure measure : {&Row::characters, &Row::columns}) {
    if (const size_t width = filled_width(rows, index, measure)) {
      room = std::min(room.value_or(width), width - rows[index].*measure);
    }
    if (room == 0) break;
  }
  return room;
}

bool is_alike(char a, char b) {
  return a == b || ((is_digit(a) || a == ' ') && (is_digit(b) || b == ' '));
}

// How much of the row's start repeats the stamp of the first row, as a logger would.
size_t repeated_stamp_size(const Row& head, const Row& row) {
  const std::string_view stamp = std::string_view(head.text).substr(0, head.margin.stamp);
  const auto alike = static_cast<size_t>(
      std::mismatch(stamp.begin(), stamp.end(), row.text.begin(), row.text.end(), is_alike).first -
      stamp.begin());
  const size_t own = row.margin.stamp;
  if (alike == stamp.size()) return alike;
  // A count of seconds grows longer.
  const bool ends_alike = own > 0 && alike > 0 && is_alike(row.text[own - 1], stamp.back());
  return own <= alike || ends_alike ? own : 0;
}

// A continuation such as "> const &)" only looks as if it had a margin.
std::string_view continuation(const Row& head, const Row& row) {
  std::string_view text =
      std::string_view(row.text).substr(0, row.text.size() - row.trailing_blanks);
  if (row.margin.project != 0 && row.margin.project == head.margin.project) return row.content();
  if (const size_t size = repeated_stamp_size(head, row); size > 0 && size <= text.size()) {
    text.remove_prefix(size);
    strip_prefix(text, " ");
  }
  return text;
}

size_t leading_blanks(std::string_view text) {
  return std::min(text.find_first_not_of(' '), text.size());
}

// Words of messages and of C++ names. A break beside one is unlikely to be inside a word.
bool is_whole_word(std::string_view word) {
  return is_one_of(
      word, {"class",   "struct", "enum",     "union",     "const",   "unsigned",  "signed",
             "long",    "short",  "int",      "char",      "void",    "bool",      "float",
             "double",  "static", "virtual",  "operator",  "__cdecl", "__stdcall", "__thiscall",
             "__int64", "vtable", "typeinfo", "anonymous", "for",     "to",        "in",
             "of",      "symbol", "function", "file",      "find",    "error",     "fatal"});
}

bool break_was_space(std::string_view left, size_t trailing_blanks, std::string_view right) {
  if (left.empty() || right.empty()) return false;
  left.remove_prefix(left.size() - std::min<size_t>(left.size(), 1024));
  const std::string_view last = left.substr(left.rfind(' ') + 1);
  if (starts_with_any(right, {"[", "(?", "(__imp_"})) return true;
  if (left.ends_with(')') && right.starts_with("const")) return true;
  if (last.starts_with('[') && !last.ends_with(']')) return false;
  // Markdown's line break is two blanks, which say nothing.
  if (trailing_blanks == 1) return true;
  if (!is_word_character(left.back())) {
    return left.ends_with(',') || left.ends_with('"') ||
           (left.ends_with('.') && !is_letter(right[0])) ||
           (left.ends_with(':') && !left.ends_with("::") && right[0] != ':' && right[0] != '\\');
  }
  if (!is_word_character(right[0])) return starts_with_any(right, {"`", "'", "-l"});
  size_t start = last.size();
  while (start > 0 && is_word_character(last[start - 1])) --start;
  size_t end = 0;
  while (end < right.size() && is_word_character(right[end])) ++end;
  const std::string_view next = right.substr(0, end);
  return is_whole_word(last.substr(start)) || (next.size() > 3 && is_whole_word(next)) ||
         is_one_of(next, {"referenced", "already"});
}

size_t count_of(std::string_view text, std::string_view piece) {
  size_t count = 0;
  for (size_t at = text.find(piece); at != npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

}  // namespace

bool is_full_row(const Rows& rows, size_t index) {
  return room_at_edge(rows, index).has_value();
}

std::string join_rows(const Rows& rows, size_t first, size_t last, Glue glue) {
  const Row& head = rows[first];
  // MSBuild and pip indent every row of a wrapped line. A single blank is the text's own.
  size_t indent = npos;
  for (size_t i = first + 1; i <= last; ++i) {
    indent = std::min(indent, leading_blanks(continuation(head, rows[i])));
  }
  if (indent == 1) indent = 0;

  std::string text(head.content());
  for (size_t i = first + 1; i <= last; ++i) {
    const std::string_view piece = continuation(head, rows[i]);
    const std::string_view words = piece.substr(leading_blanks(piece));
    const std::optional<size_t> room = room_at_edge(rows, i - 1);
    if (room && glue == Glue::guess &&
        (indent == 0 || head.margin.indent > 0 || last > first + 1)) {
      const bool wide_did_not_fit =
          rows[i - 1].trailing_blanks == 0 && !is_ascii(words.substr(0, 1));
      // 79 characters and a blank fill a console of 79 columns as well as one of 80.
      const bool kept_blank =
          *room == 0 && rows[i - 1].trailing_blanks == 1 && piece.size() == words.size() &&
          (break_was_space(text, 0, words) || (text.ends_with('>') && words.starts_with('>')));
      text.append(wide_did_not_fit ? 0 : *room + (kept_blank ? 1 : 0), ' ');
      text += piece.substr(indent);
      continue;
    }
    const bool guessed = glue == Glue::guess &&
                         (piece.size() == words.size() + 1 || (room && head.margin.indent == 0) ||
                          break_was_space(text, rows[i - 1].trailing_blanks, words));
    if (guessed || glue == Glue::space) text += ' ';
    text += words;
  }
  return text;
}

bool is_unfinished(std::string_view text) {
  long brackets = 0;
  long angles = 0;
  bool in_double = false;
  bool in_single = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c > '`') continue;
    brackets += (c == '(' || c == '[') - (c == ')' || c == ']');
    angles += (c == '<') - (c == '>');
    if (c == '"') in_double = !in_double;
    if (c == '`') in_single = !in_single;
    // It opens a quote only after a blank, and so not in "can't". It also closes ld's `name'.
    if (c == '\'') in_single = !in_single && at > 0 && text[at - 1] == ' ';
  }
  if (brackets > 0 || in_double || in_single || text.ends_with(',') || text.ends_with("';"))
    return true;
  if (angles > 0 && contains(text, "::") && !contains(text, "operator")) return true;
  return !is_ascii(text) &&
         (count_of(text, "‘") > count_of(text, "’") || count_of(text, "«") > count_of(text, "»") ||
          count_of(text, "“") > count_of(text, "”") + count_of(text, "„"));
}

}  // namespace linkdoctor
