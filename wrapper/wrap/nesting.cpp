#include "wrapper/wrap/nesting.h"

#include <set>

#include "parsers/text/escapes.h"
#include "parsers/text/utf8.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/report_file.h"
#include "wrapper/system/temporary.h"
#include "wrapper/wrap/fields.h"

namespace linkdoctor {
namespace {

constexpr const char* outer_variable = "LINKDOCTOR_OUTER";

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char c) { return contains(" \t\r\n", {&c, 1}); });
  return text;
}

// Only ASCII survives recoding. The words are looked for one by one, because parallel jobs write
// into each other's lines.
bool is_shown(std::string error, std::string_view output) {
  constexpr size_t most_words = 32;
  // Its last word is mostly a name, which a command may have too.
  const size_t last = error.rfind(' ');
  if (is_ascii(error) && last != std::string::npos) error.erase(last, 1);
  std::replace_if(
      error.begin(), error.end(), [](char c) { return !is_ascii(c); }, ' ');
  Strings words = split(error, ' ');
  words.resize(std::min(words.size(), most_words));
  return std::all_of(words.begin(), words.end(),
                     [&](const std::string& word) { return contains(output, word); });
}

}  // namespace

Nesting::Nesting(Options& options)
    : for_people_(options.format == "text"), mailbox_(unused_temporary_path()) {
  const std::string inherited = environment_variable(outer_variable);
  FieldReader outer(inherited);
  const long id = outer.number();
  const bool color = outer.number() != 0;
  const long width = outer.number();
  std::string mailbox = outer.text();
  const Strings outer_files = outer.list();
  const std::string own_file = file_behind(Stream::error);
  // A build server keeps the environment of a wrapper that ended long ago.
  if (outer.ok() && !mailbox.empty() && width > 0 && process_is_running(id)) {
    outer_id_ = id;
    outer_mailbox_ = std::move(mailbox);
    has_own_log_ = !own_file.empty() && !has_item(outer_files, own_file);
    options.color = color && !has_own_log_;
    options.width = width;
  }
  FieldWriter own;
  own.number(own_process_id()).number(options.color).number(static_cast<long>(options.width));
  variable_ = {outer_variable,
               own.text(mailbox_).list({file_behind(Stream::output), own_file}).bytes()};
}

std::vector<Letter> Nesting::collect() const {
  const std::string bytes = take_private_file(mailbox_).value_or("");
  std::vector<Letter> letters;
  for (FieldReader fields(bytes);;) {
    Letter letter{fields.text(), fields.number() != 0, fields.text(),
                  fields.list(), fields.text(),        fields.text()};
    if (!fields.ok()) return letters;
    letters.push_back(std::move(letter));
  }
}

void Nesting::send(const std::vector<Letter>& letters, bool in_mid_line) const {
  bool is_handed_on = false;
  if (outer_id_ != 0 && process_is_running(outer_id_)) {
    FieldWriter fields;
    for (const auto& [text, is_failure, first_error, claims, report_file, json_line] : letters) {
      fields.text(text).number(is_failure).text(first_error).list(claims);
      fields.text(report_file).text(json_line);
    }
    is_handed_on = append_private_file(outer_mailbox_, fields.bytes());
  }
  if (is_handed_on && !has_own_log_) return;
  std::string all;
  std::set<std::string_view> said;  // CMake may link twice, and pip may build twice.
  for (const Letter& letter : letters) {
    const bool has_report =
        !is_handed_on && !letter.report_file.empty() && !letter.json_line.empty();
    if (has_report && !append_report(letter.report_file, letter.json_line))
      all += "linkdoctor: cannot append to the report " + letter.report_file + "\n";
    if (said.insert(letter.text).second) all += letter.text;
  }
  if (in_mid_line && !all.empty()) all.insert(0, "\n");
  (for_people_ ? write_error_among_tools : write_error)(all);
}

void drop_unshown(std::vector<Letter>& letters, std::string_view output, bool build_failed) {
  if (letters.empty()) return;
  const std::string shown = without_blanks(without_colours(output));
  std::erase_if(letters, [&](const Letter& letter) {
    if (!letter.is_failure) return false;
    return letter.first_error.empty() ? !build_failed : !is_shown(letter.first_error, shown);
  });
}

}  // namespace linkdoctor
