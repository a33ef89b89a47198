// A line may have passed through several programs, each of which put something before it:
//   2026-03-04T05:06:07Z #12 45.6 3>a.obj : error LNK2019: ... [C:\src\app.vcxproj]
// They come in any order, so prefixes are peeled off one at a time until none fits. A prefix is
// known by its shape alone, and each test must spare the tools' own text that looks like it: GCC's
// "[with T = int]", lld's ">>>".
#include "parsers/text/margins.h"

#include <algorithm>

#include "common/strings.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t most_prefixes = 12;

size_t span_of(std::string_view text, std::string_view set, size_t from = 0) {
  return std::min(text.find_first_not_of(set, from), text.size());
}

size_t digits_end(std::string_view text, size_t from = 0) {
  while (from < text.size() && is_digit(text[from])) ++from;
  return from;
}

bool has_at(std::string_view text, size_t at, std::string_view piece) {
  return at <= text.size() && text.substr(at).starts_with(piece);
}

// Each of these gives the size of its prefix at the start of the text, or 0.

// 2026-03-04T05:06:07.123Z, 2026/03/04 05:06:07,123, 05:06:07 and Firefox's 0:12.34
size_t timestamp(std::string_view text) {
  if (!is_digit(text[0])) return 0;
  size_t end = span_of(text, "0123456789-/:.,TZ+");
  const std::string_view word = text.substr(0, end);
  const bool date = word.size() >= 10 && digits_end(word) == 4 && !is_digit(word[7]);
  const bool time = word.size() >= 7 && digits_end(word) <= 2 && word[digits_end(word)] == ':';
  if (!date && !time) return 0;
  if (has_at(text, end, " AM ") || has_at(text, end, " PM ")) end += 3;
  return end == text.size() || text[end] == ' ' || text[end] == '\t' ? end : 0;
}

// Docker's "#14 92.44", and the bare "92.44" of its summary.
size_t docker_step(std::string_view text) {
  if (text[0] == '#') {
    const size_t end = digits_end(text, 1);
    return end > 1 && has_at(text, end, " ") ? end : 0;
  }
  const size_t point = digits_end(text);
  if (point == 0 || !has_at(text, point, ".")) return 0;
  const size_t end = digits_end(text, point + 1);
  return end > point + 1 && (end == text.size() || text[end] == ' ') ? end : 0;
}

// [build], [ERROR], [  +1 ms], [2026-03-04T05:06:07Z], [ 62%], [3/9]
size_t bracketed_tag(std::string_view text) {
  if (text[0] != '[') return 0;
  const size_t end = text.substr(0, 64).find(']');
  if (end == npos) return 0;
  const std::string_view tag = text.substr(1, end - 1);
  if (tag.ends_with("proj") || starts_with_any(tag, {"with ", "abi:", "-W", "lambda"})) return 0;
  return end + 1 + (has_at(text, end + 1, ":") ? 1 : 0);
}

// tqdm's " 40%|████  | 2/5 [00:01<00:02, 1it/s]"
size_t progress_bar(std::string_view text) {
  if (!has_at(text, digits_end(text), "%|")) return 0;
  const size_t end = text.find(']');
  return end == npos ? 0 : end + 1;
}

// "warning: some-crate@1.2.3: ", which cargo puts before a build script's output.
size_t cargo_package(std::string_view text) {
  constexpr std::string_view start = "warning: ";
  if (!text.starts_with(start)) return 0;
  const std::string_view word = text.substr(0, text.substr(0, 96).find(' ', start.size()));
  const size_t at = word.find('@');
  const bool versioned = at != npos && digits_end(word, at + 1) > at + 1 && word.ends_with(':');
  return versioned ? word.size() : 0;
}

// Nix's "name> " and Compose's "name-1  | ".
size_t job_name(std::string_view text) {
  size_t end = 0;
  while (end < std::min<size_t>(text.size(), 40) &&
         (is_word_character(text[end]) || text[end] == '-' || text[end] == '.')) {
    ++end;
  }
  if (end < 3 || !is_letter(text[0])) return 0;
  if (has_at(text, end, "> ") && !has_at(text, end, "> >")) return end + 1;
  const size_t bar = span_of(text, " ", end);
  return bar > end && is_digit(text[end - 1]) && has_at(text, bar, "| ") ? bar + 1 : 0;
}

size_t fixed_prefix(std::string_view text) {
  static constexpr std::string_view prefixes[] = {"= note:",
                                                  "Non-UTF-8 output:",
                                                  "cargo:warning=",
                                                  "cargo::warning=",
                                                  "C/C++:",
                                                  "##[error]",
                                                  "##[warning]",
                                                  "::error::",
                                                  "npm ERR!",
                                                  "npm error",
                                                  "gyp ERR!",
                                                  "remote:",
                                                  "stderr:",
                                                  "stdout:",
                                                  "INFO -",
                                                  "DEBUG:",
                                                  "INFO:root:",
                                                  "DEBUG util.py:",
                                                  "│",
                                                  "┃",
                                                  "❌",
                                                  "⚠️",
                                                  "<br>",
                                                  "<pre>",
                                                  "<code>",
                                                  "//",
                                                  "b'",
                                                  "b\"",
                                                  "**",
                                                  "\uFEFF"};
  for (const std::string_view prefix : prefixes) {
    if (prefix[0] == text[0] && text.starts_with(prefix)) {
      // GNU ld prints paths such as //usr/lib/libz.so.
      return starts_with_any(text, {"//usr/", "//lib"}) ? 0 : prefix.size();
    }
  }
  if (text[0] == '`') return span_of(text, "`");
  // pytest's E, and a list's or comment's mark.
  return starts_with_any(text, {"E   ", "* ", "# "}) ? 1 : 0;
}

// A quotation's ">". Three of them are lld's.
size_t quotation_mark(std::string_view text) {
  return text[0] == '>' && !text.starts_with(">>>") ? span_of(text, ">") : 0;
}

// 3>, also as "1 > " where an editor reformatted it, and 3:2>.
size_t project_number(std::string_view text) {
  size_t end = digits_end(text);
  if (end == 0 || end > 4) return 0;
  if (has_at(text, end, ":")) end = digits_end(text, end + 1);
  if (has_at(text, end, " >")) return end + 2;
  return has_at(text, end, ">") ? end + 1 : 0;
}

size_t stamp_size(std::string_view text) {
  for (const auto prefix : {timestamp, docker_step, bracketed_tag, quotation_mark, fixed_prefix,
                            progress_bar, cargo_package, job_name}) {
    if (const size_t size = prefix(text); size > 0) return size;
  }
  return 0;
}

size_t blanks_end(std::string_view text, size_t from, size_t& count) {
  for (count = 0; from < text.size(); ++count, ++from) {
    if (has_at(text, from, "\u00A0")) {
      ++from;
    } else if (text[from] == '\t') {
      count += 3;
    } else if (text[from] != ' ') {
      break;
    }
  }
  return from;
}

// As rustc quotes a `name`; any other backtick at the end is Markdown's.
bool ends_with_quoted_name(std::string_view line) {
  if (!strip_suffix(line, "`")) return false;
  const size_t open = line.find_last_of("`' ");
  return open != std::string_view::npos && open > 0 && open + 1 < line.size() &&
         line.substr(open - 1).starts_with(" `");
}

bool strip_decoration(std::string_view& line) {
  if (ends_with_quoted_name(line)) return false;
  for (const std::string_view suffix : {" ", "\t", "\u00A0", "␍", "␊", "^M", "`", " |", "│", "<br>",
                                        "<br/>", "<br />", "</pre>", "</code>"}) {
    if (strip_suffix(line, suffix)) return true;
  }
  return false;
}

}  // namespace

LeftMargin left_margin(std::string_view line) {
  LeftMargin margin;
  for (size_t count = 0;; ++count) {
    margin.size = blanks_end(line, margin.size, margin.indent);
    const std::string_view rest = line.substr(margin.size);
    if (rest.empty() || count == most_prefixes) break;
    // BitBake's bar stands at the edge; GCC's, under a source line, does not.
    const bool bar = margin.indent < 2 && rest.starts_with("| ");
    if (const size_t number = project_number(rest); number > 0) {
      margin.project = static_cast<int>(to_number(rest.substr(0, digits_end(rest))).value_or(0));
      margin.size += number;
    } else if (const size_t size = bar ? 1 : stamp_size(rest); size > 0) {
      margin.size += size;
      if (margin.project == 0) margin.stamp = margin.size;
    } else {
      break;
    }
  }
  return margin;
}

RightMargin strip_right_margin(std::string_view line) {
  RightMargin margin;
  while (true) {
    if (strip_decoration(line)) continue;
    const size_t open = line.ends_with("proj]") ? line.rfind('[') : npos;
    if (open == npos) break;
    margin.project_file = line.substr(open + 1, line.size() - open - 2);
    line = line.substr(0, open);
  }
  margin.text = line;
  return margin;
}

}  // namespace linkdoctor
