// Folding a line costs too much for most of a huge log, so this looks for pieces of the forms in
// the raw bytes. A piece must be printed the same way in every paste, which rules out quotes and,
// where the form has enough other text, punctuation. A false hit costs only time. A miss loses the
// message, unless it lies near another hit.
#include "parsers/messages/prefilter.h"

#include <algorithm>

#include "parsers/messages/fold.h"
#include "parsers/messages/forms.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t telling_size = 10;

// The longest piece of a form that is printed the same way everywhere: it has no field and no
// quote, nor any of `separators` (folded), whose spacing varies.
std::string_view longest_run(const Form& form, std::string_view separators) {
  std::string_view longest;
  for (const FormPiece& piece : form.pieces()) {
    if (!piece.is_literal()) continue;
    const std::string folded = fold(piece.value);
    for (size_t start = 0; start < folded.size();) {
      const size_t end = std::min(folded.find_first_of(separators, start), folded.size());
      const std::string_view run = unfold(piece.value, folded, start, end);
      if (run.size() > longest.size()) longest = run;
      start = end + 1;
    }
  }
  return longest;
}

void add_form(const Form& form, LiteralSet& literals) {
  const std::string_view words = longest_run(form, "\":,;()");
  if (words.size() >= 2 * telling_size) {
    // One wrap seldom breaks both ends.
    const size_t size = std::clamp<size_t>(words.size() / 2, 13, 2 * telling_size);
    literals.add(words.substr(0, size));
    literals.add(words.substr(words.size() - size));
  } else if (words.size() >= telling_size) {
    literals.add(words);
  } else if (form.entry().code.empty()) {
    std::string run(longest_run(form, "\""));
    if (run.size() < LiteralSet::shortest_literal) {
      for (const FormPiece& piece : form.pieces())
        literals.add(piece.is_literal() ? piece.value : "");
    }
    literals.add(run);
    for (const char* colon : {" :", "   :", "：", ".exe:"})
      literals.add(replace_all(run, ":", colon));
  }
}

}  // namespace

Prefilter::Prefilter(const Catalogs::Forms& forms, std::string_view sample) : literals_(sample) {
  // Context and details come along as the lines around a message.
  for (const Form& form : forms.all) {
    const Role role = form.entry().kind->role;
    if (role != Role::context && role != Role::detail) add_form(form, literals_);
  }
  for (const auto& [code, listed] : forms.by_code) literals_.add(code);
  for (const char* sign :
       {" LNK1", " LNK2", " LNK4", "\tLNK1", "\tLNK2", "\tLNK4", "error C1", "error C2", "error C3",
        "error C7", "error #", "FAILED: ", "CMake Error", "npm ERR!", "Traceback (most"}) {
    literals_.add(sign);
  }
}

bool Prefilter::wants(std::string_view page) const {
  // Words in a legacy encoding cannot be looked for before they are decoded.
  return literals_.any_in(page) || !is_valid_utf8(page);
}

}  // namespace linkdoctor
