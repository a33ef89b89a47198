#include "parsers/text/rows.h"

#include <algorithm>
#include <utility>

#include "common/strings.h"
#include "parsers/text/escapes.h"
#include "parsers/text/run_on.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

void split_text(std::string text, size_t number, const RowSink& sink) {
  size_t done = 0;
  for (const size_t start : run_on_starts(text)) {
    sink(make_row(text.substr(done, start - done), number));
    done = start;
  }
  text.erase(0, done);
  sink(make_row(std::move(text), number));
}

void split_pieces(std::string_view bytes, char separator, size_t number, LineDecoder& decoder,
                  const RowSink& sink) {
  do {
    std::string_view piece = bytes.substr(0, bytes.find(separator));
    bytes.remove_prefix(std::min(bytes.size(), piece.size() + 1));
    while (strip_suffix(piece, "\r")) continue;
    split_text(decoder.decode(without_colours(piece)), number, sink);
  } while (!bytes.empty());
}

}  // namespace

std::string_view Row::content() const {
  const size_t end = text.size() - trailing_blanks;
  return end > margin.size ? std::string_view(text).substr(margin.size, end - margin.size) : "";
}

Row make_row(std::string text, size_t number) {
  Row row{.number = number};
  const std::string_view shown = std::string_view(text).substr(0, text.find_last_not_of(' ') + 1);
  // Measured before the markup is resolved, and with the margins: this is the row as it stood.
  row.characters = count_code_points(shown);
  row.columns = display_width(shown);
  row.text = without_markup(std::move(text));
  row.trailing_blanks = row.text.size() - (row.text.find_last_not_of(' ') + 1);
  row.margin = left_margin(row.text);
  return row;
}

void make_rows(std::string_view line, size_t number, LineDecoder& decoder, const RowSink& sink) {
  while (strip_suffix(line, "\r")) continue;
  // In the double-byte code pages a backslash may be half of a character.
  const auto unescaped = is_valid_utf8(line) ? unescape_string(line) : std::nullopt;
  if (unescaped) {
    split_pieces(*unescaped, '\n', number, decoder, sink);
  } else {
    split_pieces(line, '\r', number, decoder, sink);
  }
}

}  // namespace linkdoctor
