// An editor shows a message as a row of columns, and that is what people copy. The row is turned
// back into the line that the tool printed, so the catalogs need no forms for editors:
//   Error  LNK2001  unresolved external symbol f  app  C:\src\a.obj  1
//   C:\src\a.obj : error LNK2001: unresolved external symbol f
// The order of the columns differs between releases, so those after the description are told by
// what they hold.
#include "parsers/messages/error_list.h"

#include <algorithm>
#include <vector>

#include "common/paths.h"
#include "common/strings.h"
#include "parsers/messages/lead.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
using Columns = std::vector<std::string_view>;

bool is_number(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

bool is_code(std::string_view word) {
  const size_t digits = word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return digits >= 1 && digits <= 3 && word.size() == digits + 4 && is_number(word.substr(digits));
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t"));
}

void drop_word(std::string_view& text) {
  text = trim(text.substr(first_word(text).size()));
}

Columns split_at_tabs(std::string_view text) {
  Columns columns;
  while (!text.empty()) {
    const std::string_view column = text.substr(0, text.find('\t'));
    if (!trim(column).empty()) columns.push_back(trim(column));
    text.remove_prefix(std::min(text.size(), column.size() + 1));
  }
  return columns;
}

// Without tabs, the columns are found from the file, which is the last absolute path.
Columns split_at_file(std::string_view text, bool project_first) {
  size_t file = text.rfind(":\\");
  if (file == npos || file < 3 || text[file - 2] != ' ') return {text};
  std::string_view tail = text.substr(--file);
  if (tail.find_first_of("\"'") != npos) return {text};

  Columns after;
  const auto take_last_word = [](std::string_view& from) {
    const std::string_view word = from.substr(from.rfind(' ') + 1);
    from = trim(from.substr(0, from.size() - word.size()));
    return word;
  };
  while (contains(tail, " ") && tail.substr(tail.rfind(' ')).find_first_of("\\.") == npos) {
    after.insert(after.begin(), take_last_word(tail));
  }
  // The description itself may end in a path.
  if (after.empty() && !is_object_or_library(tail)) return {text};
  std::string_view description = trim(text.substr(0, file));
  Columns columns;
  if (project_first && contains(description, " ")) columns.push_back(take_last_word(description));
  columns.insert(columns.begin(), description);
  columns.push_back(tail);
  columns.insert(columns.end(), after.begin(), after.end());
  return columns;
}

bool is_file_column(std::string_view column) {
  Fields unused;
  return column.find_first_of("\\/") != npos || column == "LINK" || read_location(column, unused);
}

ErrorListRow as_printed(const Columns& columns, std::string_view label) {
  std::string location;
  std::string_view line_number;
  ErrorListRow row;
  for (size_t i = 1; i < columns.size(); ++i) {
    if (is_number(columns[i])) {
      if (line_number.empty()) line_number = columns[i];
    } else if (location.empty() && is_file_column(columns[i])) {
      location = replace_all(columns[i], " : \\", ":\\");
    } else if (row.project.empty()) {
      row.project = columns[i];
    }
  }
  if (!location.empty() && !line_number.empty() && !contains(label, "LNK") &&
      !is_object_or_library(location)) {
    location.append("(").append(line_number).append(")");
  }
  row.line =
      (location.empty() ? "" : location + " : ") + std::string(label) + std::string(columns[0]);
  return row;
}

// A row of a Markdown table, which is what an Error List becomes when it is pasted into GitHub.
bool is_table_row(std::string_view text) {
  const size_t bar = text.substr(0, 32).find(" | ");
  return bar != npos && (is_code(text.substr(0, bar)) || is_code(first_word(text.substr(bar + 3))));
}

}  // namespace

std::optional<std::string> read_editor_row(std::string_view text) {
  // Eclipse puts the message first.
  if (text.ends_with("C/C++ Problem") && contains(text, "\t"))
    return std::string(text.substr(0, text.find('\t')));
  // Code::Blocks: file|line|message|, with an empty line for a tool.
  if (!strip_suffix(text, "|")) return std::nullopt;
  const size_t first = text.find('|');
  const size_t second = text.find_first_not_of("0123456789", first + 1);
  if (first == npos || second == npos || text[second] != '|') return std::nullopt;
  std::string line(text.substr(0, first));
  if (second > first + 1) line.append(":").append(text.substr(first + 1, second - first - 1));
  return line + (line.empty() ? "" : ": ") + std::string(text.substr(second + 1));
}

std::optional<ErrorListRow> read_error_list_row(std::string_view text) {
  if (is_table_row(text)) return read_error_list_row(replace_all(text, " | ", "\t"));
  const std::string_view head = first_word(text);
  if (head.size() > 32 || head.size() == text.size()) return std::nullopt;
  const bool has_tabs = contains(text, "\t");
  const Severity severity = severity_of(head);
  // The severity may be left out, or lost to question marks.
  if (!is_code(head)) {
    if (severity == Severity::none && !has_tabs) return std::nullopt;
    drop_word(text);
    if (text.starts_with('(') && first_word(text).ends_with(')')) drop_word(text);  // "(active)"
  }
  const bool numbered = is_number(first_word(text));
  if (numbered) drop_word(text);

  std::string label = severity == Severity::warning ? "warning" : "error";
  if (is_code(first_word(text)) && !trim(text.substr(first_word(text).size())).starts_with(':')) {
    const std::string_view code = first_word(text);
    label = (code.starts_with("LNK4") ? "warning" : label) + " " + std::string(code) + ": ";
    drop_word(text);
    // "error LNK2019 when I build" is prose.
    if (!has_tabs && split_at_file(text, true).size() == 1) return std::nullopt;
  } else if (numbered && starts_with_any(text, {"error", "warning", "fatal error"})) {
    label.clear();
  } else if (has_tabs && severity != Severity::none && severity != Severity::note) {
    label += ": ";
  } else {
    return std::nullopt;
  }

  Columns columns = split_at_tabs(text);
  if (columns.empty()) return std::nullopt;
  if (columns.size() == 1 || (numbered && !is_file_column(columns[1]))) {
    const Columns parts = split_at_file(columns[0], !numbered);
    columns.erase(columns.begin());
    columns.insert(columns.begin(), parts.begin(), parts.end());
  }
  return as_printed(columns, label);
}

}  // namespace linkdoctor
