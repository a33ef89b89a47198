// A form becomes a row of tokens: words, punctuation and fields. What may stand between two tokens
// is where its tolerance lies, since pastes gain and lose blanks and quotes.
#include "parsers/messages/form_expression.h"

#include "parsers/messages/fold.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr std::string_view optional_gap = "[ \"]*";
constexpr std::string_view required_gap = "(?:[ \"]+|$)";

struct Token {
  const FormPiece* field = nullptr;
  std::string text;
  bool after_gap = false;
  bool in_long_literal = false;

  bool is_word() const { return field == nullptr && is_word_character(text[0]); }
  bool is_skip() const {
    return field != nullptr && field->is_skip() && field->type == FormPiece::Type::text;
  }
};

bool is_separator(char c) {
  return std::string_view(":,;()").find(c) != std::string_view::npos;
}

// A wrap may fall between any two characters of Chinese, Japanese or Korean.
bool is_wide_lead(char c) {
  return static_cast<unsigned char>(c) >= 0xE3;
}

size_t token_size(std::string_view text) {
  size_t size = 1;
  if (is_wide_lead(text[0])) {
    while (size < text.size() && is_continuation_byte(text[size])) ++size;
  } else if (!is_separator(text[0])) {
    while (size < text.size() && !is_gap(text[size]) && !is_separator(text[size]) &&
           !is_wide_lead(text[size])) {
      ++size;
    }
  }
  return size;
}

std::vector<Token> tokens_of(const std::vector<FormPiece>& pieces, bool lower_case) {
  std::vector<Token> tokens;
  bool gap = false;
  for (const FormPiece& piece : pieces) {
    if (!piece.is_literal()) {
      tokens.push_back({.field = &piece, .after_gap = gap});
      gap = false;
      continue;
    }
    const std::string folded = lower_case ? to_lower(fold(piece.value)) : fold(piece.value);
    for (std::string_view rest = folded; !rest.empty();) {
      const size_t size = is_gap(rest[0]) ? 1 : token_size(rest);
      if (!is_gap(rest[0])) {
        tokens.push_back({nullptr, std::string(rest.substr(0, size)), gap, folded.size() >= 16});
      }
      gap = is_gap(rest[0]);
      rest.remove_prefix(size);
    }
  }
  return tokens;
}

// A gap is required only where a field could otherwise end in the middle of a word. A long literal
// is not found inside a word by chance, so it may follow a field directly.
std::string_view gap_between(const Token& left, const Token& right) {
  if (!right.after_gap) return left.field != nullptr && right.field != nullptr ? "" : optional_gap;
  if (right.field != nullptr) {
    const bool would_touch = left.field != nullptr || is_word_character(left.text.back());
    return would_touch ? required_gap : optional_gap;
  }
  if (left.is_skip() && right.is_word() && !right.in_long_literal) return "(?:[ \"]+|\\b)";
  return left.field != nullptr && right.is_word() && !right.in_long_literal ? required_gap
                                                                            : optional_gap;
}

std::string quoted(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (is_ascii(c) && !is_word_character(c)) result += '\\';
    result += c;
  }
  return result;
}

std::string_view field_pattern(const Token& token, const Token* next) {
  if (token.field->type == FormPiece::Type::number) return "[0-9]+";
  if (token.field->type == FormPiece::Type::word) {
    return next != nullptr && next->is_skip() ? "[^ \"]+" : "[^ \"]+?";
  }
  // \C is any byte, which compiles to far less than any character.
  return token.is_skip() ? "\\C*?" : "[^ \"]\\C*?";
}

}  // namespace

FormExpression form_expression(const std::vector<FormPiece>& pieces, bool lower_case,
                               bool open_end) {
  const std::vector<Token> tokens = tokens_of(pieces, lower_case);
  FormExpression result{.text = "^[ \"]*"};
  if (!tokens.empty()) result.first_word = tokens[0].text;
  result.starts_with_label = tokens.size() > 1 && tokens[0].is_word() && tokens[1].text == ":";

  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (i > 0) result.text += gap_between(tokens[i - 1], token);
    if (token.field == nullptr) {
      result.text += quoted(token.text);
      if (i == 0 && result.starts_with_label) result.text += "(?:\\.exe|\\.bfd|-[0-9]+)?";
      continue;
    }
    const std::string pattern(
        field_pattern(token, i + 1 < tokens.size() ? &tokens[i + 1] : nullptr));
    if (token.field->is_skip()) {
      result.text += pattern;
      continue;
    }
    const bool fused = i > 0 && !token.after_gap && tokens[i - 1].field != nullptr &&
                       !tokens[i - 1].field->is_skip();
    result.text += fused ? "()" : "(" + pattern + ")";
    result.fields.push_back(token.field->value);
  }
  const bool ends_in_words =
      !tokens.empty() && tokens.back().field == nullptr && !is_separator(tokens.back().text[0]);
  result.text += open_end && ends_in_words ? "\\C*$" : "[ \".;]*$";
  return result;
}

}  // namespace linkdoctor
