// A log that was pasted outside a code block may have lost its newlines:
//   a.obj : error LNK2001: unresolved external symbol f b.obj : error LNK2001: unresolved ...
// Nothing marks where a message ends, but its start has a shape: a code with its origin, a place, a
// tool's name. Each function below finds one such shape. They see sound lines too, and must not cut
// one at a place that its own message names.
#include "parsers/text/run_on.h"

#include <algorithm>

#include "common/strings.h"
#include "parsers/text/margins.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t longest_origin = 300;

// Where the origin starts that ends the text: at its last word, or at the drive of a path.
size_t origin_start(std::string_view text) {
  const size_t from = text.size() - std::min(text.size(), longest_origin);
  const std::string_view tail = text.substr(from);
  const size_t word = tail.rfind(' ') + 1;
  if (word == 0) return 0;  // No origin is this long.
  const size_t drive = tail.rfind(":\\");
  const bool path_has_spaces = drive != npos && drive > 0 && drive < word &&
                               contains(tail.substr(word), "\\") &&
                               tail.find_first_of("\"']", drive) == npos;
  return from + (path_has_spaces ? tail.rfind(' ', drive) + 1 : word);
}

// "a.obj : error LNK2019", from the second on.
void add_msvc_starts(std::string_view text, std::vector<size_t>& starts) {
  size_t previous = text.find(" LNK");
  if (previous == npos) return;
  for (size_t at = text.find(" LNK", previous + 1); at != npos; at = text.find(" LNK", at + 1)) {
    std::string_view before = text.substr(0, at);
    if (strip_suffix(before, " : error") || strip_suffix(before, " : fatal error") ||
        strip_suffix(before, " : warning")) {
      if (const size_t start = origin_start(before); start > previous) starts.push_back(start);
      previous = at;
    }
  }
}

// Rows of Visual Studio's Error List, whose code has no colon: "... State Error LNK2019 ...".
void add_error_list_starts(std::string_view text, std::vector<size_t>& starts) {
  for (size_t at = text.find(" LNK"); at != npos; at = text.find(" LNK", at + 1)) {
    if (text.size() < at + 10 || text[at + 8] != ' ' || text[at + 9] == ':') continue;
    for (const std::string_view word : {" Error", " Warning", " 错误", " 警告", " 오류", " 경고",
                                        " 錯誤", " エラー", " Fehler", " Ошибка"}) {
      if (text.substr(0, at).ends_with(word)) starts.push_back(at - word.size() + 1);
    }
  }
}

// ld64's list: `... x86_64: "_f", referenced from: _main in a.o "_g", referenced from: ...`.
void add_ld64_starts(std::string_view text, std::vector<size_t>& starts) {
  constexpr std::string_view words = "\", referenced from: ";
  for (size_t at = text.find(words); at != npos; at = text.find(words, at + 1)) {
    if (const size_t quote = text.substr(0, at).rfind('"'); quote != npos) starts.push_back(quote);
    starts.push_back(at + words.size());
  }
}

// What tools print at the start of a line, here found after the words of another message.
void add_opening_words(std::string_view text, std::vector<size_t>& starts) {
  static constexpr std::string_view openings[] = {"collect2: ",
                                                  "collect2.exe: ",
                                                  "clang: error: ",
                                                  "clang++: error: ",
                                                  "/usr/bin/ld: ",
                                                  "ld: symbol(s) not",
                                                  "make: *** ",
                                                  "make[1]: ",
                                                  "make[2]: ",
                                                  "ninja: build stopped",
                                                  "error: command '",
                                                  "nvcc fatal ",
                                                  "compilation terminated.",
                                                  ">>> referenced ",
                                                  ">>> defined "};
  for (size_t at = text.find(' '); at != npos; at = text.find(' ', at + 1)) {
    if (at == 0 || at + 1 == text.size() || text[at - 1] == ':') continue;
    const std::string_view rest = text.substr(at + 1);
    const auto opens = [&](std::string_view words) {
      return rest[0] == words[0] && rest.starts_with(words);
    };
    // GCC quotes the line with the #include, after its number.
    const bool quotes_source = (rest[0] == '#' || is_digit(rest[0])) &&
                               text.substr(0, at).ends_with("file or directory") &&
                               contains(rest.substr(0, 24), "#include");
    if (quotes_source || std::any_of(std::begin(openings), std::end(openings), opens))
      starts.push_back(at + 1);
  }
}

// a.c:(.text+0x5):, a.c:3:7:, a.cu(3):, libz.so: or /usr/bin/ld:
bool is_place(std::string_view word) {
  const size_t colon = std::min(word.find(':', 2), word.find("："));
  if (colon == npos || word.substr(0, colon).find_first_of("\"'`=<") != npos) return false;
  const std::string_view file = word.substr(0, colon);
  if (file.ends_with("/ld") || file.ends_with("ld.exe")) return true;
  if (!contains(file, ".") || (!word.ends_with(':') && word[colon] == ':')) return false;
  const bool has_line = (file.ends_with(')') && is_digit(file[file.size() - 2])) ||
                        (colon + 1 < word.size() && is_digit(word[colon + 1]));
  return has_line || contains(word, "(.") || file.ends_with(".o") || file.ends_with(".o)") ||
         file.ends_with(".so");
}

// A place that follows a whole message. One after "from" or a semicolon is a part of that message.
void add_place_starts(std::string_view text, std::vector<size_t>& starts) {
  constexpr size_t fewest_words = 4;
  size_t words = 0;  // Since the last place.
  bool has_lead = false;
  std::string_view previous;
  for (size_t at = 0; at < text.size();) {
    const std::string_view word = text.substr(at, text.find(' ', at) - at);
    if (!word.empty() && is_place(word)) {
      const bool continues = previous.empty() || previous.ends_with(';') ||
                             previous.ends_with(':') ||
                             is_one_of(previous, {"from", "by", "at", "in", "of", ">>>"});
      if (has_lead && !continues && (words >= fewest_words || !is_ascii(previous)))
        starts.push_back(contains(word, "\\") ? origin_start(text.substr(0, at + word.size()))
                                              : at);
      has_lead = true;
      words = 0;
    } else if (!word.empty()) {
      ++words;
    }
    if (!word.empty()) previous = word;
    at += word.size() + 1;
  }
}

// A place or the linker's name after the closing quote of the message before.
void add_gnu_starts(std::string_view text, std::vector<size_t>& starts) {
  for (const std::string_view ending : {"' ", "': ", "exit status ", "first defined here "}) {
    for (size_t at = text.find(ending); at != npos; at = text.find(ending, at + 1)) {
      const std::string_view rest = text.substr(at + ending.size(), longest_origin);
      const std::string_view word = rest.substr(0, rest.find(' '));
      const bool is_lead =
          word.ends_with("/ld:") || word.ends_with("ld.exe:") || contains(word, "(.text") ||
          starts_with_any(word, {"collect2", "make:", "make["}) ||
          (word.ends_with(':') && rest.substr(word.size()).starts_with(" undefined reference"));
      if (is_lead) starts.push_back(at + ending.size());
    }
  }
}

}  // namespace

std::vector<size_t> run_on_starts(std::string_view text) {
  std::vector<size_t> starts;
  add_msvc_starts(text, starts);
  if (starts.empty() &&
      (contains(text, "+0x") || contains(text, "ld: ") || contains(text, "undefined reference"))) {
    add_gnu_starts(text, starts);
  }
  if (starts.empty() || !contains(text, " LNK")) add_place_starts(text, starts);
  add_error_list_starts(text, starts);
  add_ld64_starts(text, starts);
  add_opening_words(text, starts);
  if (starts.empty()) return starts;

  // A margin stays with its line.
  const size_t margin = left_margin(text).size;
  std::erase_if(starts, [&](size_t start) { return start <= margin || start >= text.size(); });
  std::sort(starts.begin(), starts.end());
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  return starts;
}

}  // namespace linkdoctor
