#include "parsers/messages/first_error.h"

#include "common/pattern.h"
#include "parsers/messages/preamble.h"

namespace linkdoctor {
namespace {

// Most lines have none of these, and need no expression.
bool has_alarming_word(std::string_view text) {
  const auto words = {"rror", "RROR", "xception", "atal", "***", "panicked", "E: "};
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return contains(text, word); });
}

// As compilers, CMake, Meson, make, pip, Python, cargo, apt and git begin one.
bool states_error(std::string_view text) {
  static const Pattern error(
      R"((?:^|: )(?:(?:[Ff]atal )?[Ee]rror(?:\[\w+\]| [A-Z]*\d+)?|ERROR|[Ff]atal) ?: ?\S)"
      R"(|^(?:CMake Error|E: ))"
      R"(|^[\w.]+(?:Error|Exception): |: \*\*\* [^\[]|^thread .* panicked at )");
  return error.found_in(text);
}

// These lines only sum up, or announce an error that follows.
bool is_verdict(const Line& line) {
  const Diagnostic& message = line.reading.message;
  return (line.reading.is_message() &&
          (message.role == Role::follow_on || message.id == "step-failing")) ||
         contains(line.text, "subprocess-exited-with-error") ||
         starts_with_any(line.text,
                         {"FAILED", "FAIL:", "--- FAIL:", "Build FAILED", "BUILD FAILED"}) ||
         contains(line.text, "Segmentation fault");
}

}  // namespace

void FirstError::consider(const Line& line) {
  if (!error_.text.empty() || line.text.ends_with("(ignored)")) return;
  const Role role = line.reading.message.role;
  const bool is_known_error =
      line.reading.is_message() && (role == Role::error || role == Role::candidate);
  // An exception may have any name, but is the first line of its traceback that is not set in.
  const bool ends_traceback =
      traceback_indent_ && line.indent <= *traceback_indent_ && !line.text.empty();
  const bool is_exception = ends_traceback && !line.text.starts_with("File \"");
  if (line.text.starts_with("Traceback (most recent call last)")) {
    traceback_indent_ = line.indent;
  } else if (!is_exception && is_verdict(line)) {
    if (verdict_.text.empty()) verdict_ = {shortened(line.text), line.number};
  } else if (is_exception || is_known_error || line.is_marked_as_error ||
             line.reading.severity == Severity::error ||
             (has_alarming_word(line.text) && line.reading.severity == Severity::none &&
              states_error(line.text))) {
    error_ = {shortened(line.text), line.number};
  }
}

}  // namespace linkdoctor
