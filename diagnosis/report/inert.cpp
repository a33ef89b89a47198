// A report quotes names and lines that come from the build, and programs read it as well as people.
// A terminal obeys escape sequences, a CI runner obeys a marker such as "##[error]", and MSBuild
// counts "error: x" as a failure. Each trigger gets a small visible change that keeps it readable:
// "\x1b", "##\[", "error - x". Characters are dealt with first, so that the later steps see the
// text as it will be printed.
#include "diagnosis/report/inert.h"

#include <array>
#include <cstdio>

#include "common/pattern.h"
#include "common/strings.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

// Controls, and the marks that reorder text or break a line.
bool is_active(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0x061C || c == 0x200E || c == 0x200F;
}

// GitHub's runner skips any of Unicode's spaces before a command.
bool starts_workflow_command(std::string_view text) {
  while (!text.empty() && !text.starts_with("::")) {
    const char32_t c = next_code_point(text);
    const bool is_space = c == ' ' || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
                          c == 0x202F || c == 0x205F || c == 0x3000;
    if (!is_space) return false;
  }
  return !text.empty();
}

// MSBuild takes any line with "error:" or "warning C4819:" in it for one more of the tool's.
std::string without_severity_colons(std::string text) {
  // Not the colons of a name such as error::make, though.
  static const Pattern severity(
      R"((?i)((?:^|\s|[^:]:)(?:error|warning)(?: +[^:\s]*?)?)\s*\\?:(?: +|$|([^:])))");
  const std::string lower = contains(text, ":") ? to_lower(text) : "";
  if (!contains(lower, "error") && !contains(lower, "warning")) return text;
  // Matches may overlap, as in "error: error: x", so one pass is not enough.
  while (severity.found_in(text)) text = severity.replace_all(std::move(text), R"(\1 - \2)");
  return text;
}

}  // namespace

std::string inert(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string result;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t c = next_code_point(rest);
    if (c == '\t') {
      result += ' ';
    } else if (is_active(c)) {
      std::array<char, 12> spelled{};
      std::snprintf(spelled.data(), spelled.size(), c < 0x80 ? "\\x%02x" : "\\u%04x",
                    static_cast<unsigned>(c));
      result += spelled.data();
    } else {
      result += before.substr(0, before.size() - rest.size());
    }
  }
  if (starts_workflow_command(result)) result.insert(result.find(':'), "\\");
  // These count anywhere in a line: GitHub's older form, Azure Pipelines' and TeamCity's.
  for (const std::string marker : {"##", "##vso", "##teamcity"}) {
    result = replace_all(result, marker + "[", marker + "\\[");
  }
  return without_severity_colons(std::move(result));
}

}  // namespace linkdoctor
