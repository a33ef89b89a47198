// A form is a template such as "undefined reference to `{symbol}'". It is matched against the
// folded line, in which the style of quotes and the width of punctuation are gone. Folding keeps
// every offset, so the fields are then cut from the line as it was printed.
//
// Its expression is anchored, and the caller chooses the starts to try. What stands before the
// start is the lead, which lead.cpp reads in the same way for every form.
#include "parsers/messages/form.h"

#include <algorithm>

#include "common/pattern.h"
#include "parsers/messages/fold.h"
#include "parsers/messages/form_expression.h"
#include "parsers/text/literal_set.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

// A form with this much literal text is not found in ordinary text by chance.
constexpr size_t distinctive_size = 20;
constexpr size_t most_starts = 4;

FormPiece parse_field(std::string_view inside, const MessageKind& kind, const DataNode& node) {
  const size_t colon = std::min(inside.find(':'), inside.size());
  FormPiece piece{FormPiece::Type::text, std::string(inside.substr(0, colon))};
  const std::string_view type = inside.substr(colon);
  if (type == ":word") {
    piece.type = FormPiece::Type::word;
  } else if (type == ":number") {
    piece.type = FormPiece::Type::number;
  } else if (!type.empty()) {
    node.fail("'" + std::string(type) + "' is no type of field; write :word or :number");
  }
  if (!piece.is_skip() && !kind.has_field(piece.value)) {
    node.fail("'" + kind.id + "' has no field '" + piece.value + "'");
  }
  return piece;
}

std::vector<FormPiece> parse_template(const DataNode& node, const MessageKind& kind) {
  std::vector<FormPiece> pieces;
  const auto add_literal = [&](std::string_view text) {
    if (text.empty()) return;
    if (pieces.empty() || !pieces.back().is_literal()) pieces.emplace_back();
    pieces.back().value += text;
  };
  std::string_view rest = node.string();
  while (strip_suffix(rest, ".") || strip_suffix(rest, "。") || strip_suffix(rest, " ")) continue;
  while (true) {
    const auto brace =
        std::find_if(rest.begin(), rest.end(), [](char c) { return c == '{' || c == '}'; });
    add_literal({rest.begin(), brace});
    rest = {brace, rest.end()};
    if (rest.empty()) return pieces;
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      add_literal(rest.substr(0, 1));
      rest.remove_prefix(2);
      continue;
    }
    const size_t close = rest.find('}');
    if (close == 0 || close == npos) node.fail("a brace has no partner; write {{ or }} for one");
    pieces.push_back(parse_field(rest.substr(1, close - 1), kind, node));
    rest.remove_prefix(close + 1);
  }
}

bool follows_separator(std::string_view folded, size_t at) {
  while (at > 0 && is_gap(folded[at - 1])) --at;
  return at == 0 || folded[at - 1] == ':' || folded[at - 1] == ';';
}

}  // namespace

FoldedLine::FoldedLine(std::string_view line)
    : text(line), folded(fold(line)), squeezed(squeeze(folded)) {}

struct Form::Compiled {
  FormExpression expression;
  Pattern pattern;
};

Form::Form(const CatalogEntry& entry, const DataNode& node)
    : entry_(&entry), pieces_(parse_template(node, *entry.kind)) {
  size_t longest = 0;
  for (const FormPiece& piece : pieces_) {
    if (!piece.is_literal()) continue;
    longest = std::max(longest, piece.value.size());
    literal_size_ += literals_.emplace_back(squeeze(fold(piece.value))).size();
  }
  if (pieces_.empty()) node.fail("the form is empty");
  if (longest < LiteralSet::shortest_literal && entry.code.empty() && entry.after.empty()) {
    node.fail("the form needs a run of 4 bytes of literal text, or its message a code");
  }
}

std::string_view Form::key() const {
  std::string_view longest;
  for (const std::string& literal : literals_) {
    if (literal.size() > longest.size()) longest = literal;
  }
  return longest;
}

bool Form::ignores_case() const {
  return !entry_->code.empty() || literal_size_ >= distinctive_size;
}

const Form::Compiled& Form::compiled() const {
  if (!compiled_) {
    FormExpression expression = form_expression(pieces_, ignores_case(), !entry_->code.empty());
    Pattern pattern(expression.text);
    compiled_ = std::make_shared<Compiled>(Compiled{std::move(expression), std::move(pattern)});
  }
  return *compiled_;
}

std::string Form::expression_error() const {
  return compiled().pattern.error();
}

bool Form::may_match(const FoldedLine& line) const {
  size_t at = 0;
  for (const std::string& literal : literals_) {
    // A tool's name may have .exe or a version before its colon.
    const size_t colon = &literal == literals_.data() ? literal.find(':') : npos;
    for (const std::string_view part :
         {std::string_view(literal).substr(0, colon),
          std::string_view(literal).substr(std::min(colon, literal.size()))}) {
      at = line.squeezed.find(part, at);
      if (at == npos) return false;
      at += part.size();
    }
  }
  return true;
}

std::vector<size_t> Form::literal_starts(const FoldedLine& line) const {
  const FormExpression& expression = compiled().expression;
  const std::string lowered = ignores_case() ? to_lower(line.folded) : std::string();
  const std::string_view text = ignores_case() ? lowered : line.folded;
  const bool anywhere = expression.starts_with_label || literal_size_ >= distinctive_size;

  std::vector<size_t> starts;
  for (size_t at = text.find(expression.first_word); at != npos && starts.size() < most_starts;
       at = text.find(expression.first_word, at + 1)) {
    const bool starts_word = at == 0 || !is_word_character(text[at - 1]) || !is_letter(text[at]);
    if (anywhere ? starts_word : follows_separator(text, at)) starts.push_back(at);
  }
  return starts;
}

std::optional<Fields> Form::match(const FoldedLine& line, size_t start) const {
  const Compiled& form = compiled();
  const std::string lowered = ignores_case() ? to_lower(line.folded) : std::string();
  const std::string_view text = ignores_case() ? lowered : line.folded;
  const auto groups = form.pattern.search(text.substr(start));
  if (!groups) return std::nullopt;

  Fields fields = entry_->set;
  for (size_t i = 0; i < form.expression.fields.size(); ++i) {
    const std::string_view group = (*groups)[i + 1];
    const size_t from = group.empty() ? 0 : group.data() - text.data();
    fields.insert_or_assign(form.expression.fields[i],
                            unfold(line.text, line.folded, from, from + group.size()));
  }
  return fields;
}

}  // namespace linkdoctor
