// The lost start of the line is put back, and the line is then read like any other.
//   [error LNK2001:] unresolved external symbol _f
//   [fatal error:] zlib.h: No such file or directory
//   [ld:] cannot find -lz
#include "parsers/messages/fragments.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/paths.h"
#include "parsers/messages/fold.h"
#include "parsers/messages/limits.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

using Forms = Catalogs::Forms;
constexpr size_t npos = std::string_view::npos;

// In bytes of literal text: the least that a form needs with a field to check, and without one.
constexpr size_t shortest_form = 14;
constexpr size_t shortest_bare_form = 24;
constexpr size_t most_columns = 12;

// "1.", "2)", "3、" or "- ".
std::string_view without_list_mark(std::string_view text) {
  std::string_view rest = text.substr(std::min(text.find_first_not_of("0123456789"), text.size()));
  if (rest.size() == text.size()) return strip_prefix(rest, "- ") ? trim(rest) : text;
  for (const std::string_view mark : {". ", ")", "、", "）"}) {
    if (strip_prefix(rest, mark)) return trim(rest);
  }
  return strip_prefix(rest, ".") && !is_ascii(rest.substr(0, 1)) ? rest : text;
}

bool is_credible_symbol(const Diagnostic& message) {
  const std::string_view symbol = message.field("symbol");
  if (!is_ascii(symbol)) return false;
  const bool is_lower_case_word =
      symbol.find_first_not_of("abcdefghijklmnopqrstuvwxyz.,!?") == npos;
  return !is_lower_case_word || symbol == "main" || !message.field("function").empty() ||
         !message.field("object").empty();
}

bool is_credible(const Diagnostic& message, const Form& form) {
  if (message.fields.contains("symbol") && !is_credible_symbol(message)) return false;
  for (const char* name : {"object", "file"}) {
    if (!message.fields.contains(name)) continue;
    if (is_object_or_library(message.field(name))) return true;
    if (form.literal_size() < 2 * shortest_bare_form) return false;
  }
  return message.fields.contains("symbol") || message.fields.contains("header") ||
         form.literal_size() >= shortest_bare_form;
}

std::vector<const Form*> numbered_forms_in(const Forms& forms, const FoldedLine& line) {
  std::vector<const Form*> found;
  for (const std::uint32_t index : forms.keys.ids_in(line.squeezed)) {
    const Form& form = forms.all[index];
    if (!form.entry().code.empty() && form.entry().kind->role != Role::candidate &&
        form.literal_size() >= shortest_form && form.may_match(line)) {
      found.push_back(&form);
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const Form* a, const Form* b) {
    return a->literal_size() > b->literal_size();
  });
  return found;
}

std::vector<size_t> starts_of(const Form& form, const FoldedLine& line) {
  const FormPiece& first = form.pieces()[0];
  if (first.is_literal() && !squeeze(fold(first.value)).empty()) return form.literal_starts(line);
  // A field comes first, and may itself have colons inside its quotes.
  std::vector<size_t> starts = part_starts(line);
  std::erase_if(starts, [&](size_t start) { return start > line.folded.find('"'); });
  std::reverse(starts.begin(), starts.end());
  return starts;
}

Reading read_without_code(const Forms& forms, std::string_view text) {
  const FoldedLine line(text);
  for (const Form* form : numbered_forms_in(forms, line)) {
    for (size_t start : starts_of(*form, line)) {
      while (start < text.size() && is_continuation_byte(text[start])) ++start;
      Reading reading = read_message(
          forms, "error " + form->entry().code + ": " + std::string(text.substr(start)));
      if (reading.fit != Reading::Fit::full || !is_credible(reading.message, *form)) continue;
      reading.message.fields.merge(read_lead(line, start).fields);
      return reading;
    }
  }
  return {};
}

bool is_header(std::string_view name) {
  return !contains(name, " ") && !contains(name, ":") &&
         is_one_of(file_extension(name), {".h", ".hh", ".hpp", ".hxx", ".cuh"});
}

// The C library is translated on many systems whose compiler is not.
std::string with_english_reason(const Forms& forms, std::string_view text) {
  const FoldedLine line(text);
  for (const std::uint32_t index : forms.keys.ids_in(line.squeezed)) {
    const Form& form = forms.all[index];
    if (is_one_of(form.entry().kind->id, {"header-not-found", "input-not-found"}) &&
        form.key().rfind(':') == 0 && line.squeezed.ends_with(form.key())) {
      return std::string(text.substr(0, line.folded.rfind(':'))) + ": No such file or directory";
    }
  }
  return std::string(text);
}

// GCC before 4.5 did not call a missing header fatal, and before 4.0 not even an error.
Reading read_without_severity(const Forms& forms, std::string_view printed) {
  const std::string mended = with_english_reason(forms, printed);
  const std::string_view text = mended;
  const FoldedLine line(text);
  for (size_t start : part_starts(line)) {
    Lead lead = read_lead(line, start);
    if (start > 0 && !lead.fields.contains("source_line") && lead.severity != Severity::error)
      continue;
    while (start < text.size() && is_continuation_byte(text[start])) ++start;
    Reading reading = read_message(forms, "fatal error: " + std::string(text.substr(start)));
    if (lead.severity != Severity::warning && is_header(reading.message.field("header"))) {
      reading.message.fields.merge(lead.fields);
      return reading;
    }
  }
  return {};
}

Reading read_without_linker(const Forms& forms, std::string_view text) {
  Reading reading = read_message(forms, "ld: " + std::string(text));
  const std::string_view file = reading.message.field("file");
  const bool names_input =
      file.starts_with("-l") || (!contains(file, " ") && is_object_or_library(file));
  return reading.fit == Reading::Fit::full && names_input ? std::move(reading) : Reading();
}

// Markdown takes every second of ld's opening quotes for the end of code, and drops the blank too.
Reading read_without_quote(const Forms& forms, std::string_view text) {
  constexpr std::string_view words = "undefined reference to";
  const size_t at = text.find(words);
  if (at == npos || !text.ends_with('\'')) return {};
  return read_message(forms, std::string(text).insert(at + words.size(), " `"));
}

std::vector<std::string_view> columns_of(std::string_view text) {
  std::vector<std::string_view> columns;
  while (!text.empty() && columns.size() < most_columns) {
    columns.push_back(text.substr(0, text.find('\t')));
    text.remove_prefix(std::min(text.size(), columns.back().size() + 1));
  }
  return columns;
}

}  // namespace

Reading read_fragment(const Forms& forms, std::string_view text) {
  if (text.size() > log_limits::message_length / 8) return {};
  const std::vector<std::string_view> columns = columns_of(text);
  for (const std::string_view column : columns) {
    for (const auto read :
         {read_without_code, read_without_severity, read_without_linker, read_without_quote}) {
      Reading reading = read(forms, without_list_mark(trim(column)));
      if (!reading.is_message()) continue;
      for (const std::string_view other : columns) {
        if (other.data() != column.data()) read_location(trim(other), reading.message.fields);
      }
      reading.message.text = text;
      return reading;
    }
  }
  return {};
}

}  // namespace linkdoctor
