#include "diagnosis/report/outline.h"

#include <array>
#include <cstdio>

#include "common/pattern.h"
#include "parsers/commands/words.h"
#include "parsers/symbols/symbol.h"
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

// A long signature says less at a glance than its name does.
std::string brief(const std::string& name) {
  constexpr size_t longest = 48;
  const Symbol symbol = parse_symbol(name);
  if (name.size() <= longest && symbol.convention.empty()) return name;
  if (symbol.is_of_class()) {
    return shortened(name, 2 * longest);
  }
  const std::string& own = symbol.qualified.size() <= longest ? symbol.qualified : symbol.plain;
  return shortened(own.empty() ? name : own, 2 * longest);
}

// MSBuild takes any line with "error:" or "warning C4819:" in it for one more of the tool's.
std::string without_severity_colons(std::string text) {
  // Not the colons of a name such as error::make, though.
  static const Pattern severity(
      R"((?i)((?:^|\s|[^:]:)(?:error|warning)(?: +[^:\s]*?)?)\s*\\?:(?: +|$|([^:])))");
  const std::string lower = contains(text, ":") ? to_lower(text) : "";
  if (!contains(lower, "error") && !contains(lower, "warning")) return text;
  while (severity.found_in(text)) text = severity.replace_all(std::move(text), R"(\1 - \2)");
  return text;
}

// What inert() would change must reach the shell in another spelling.
std::string pasteable(std::string_view text, Quoting quoting) {
  std::string quoted = quote_word(text, quoting);
  return quoting == Quoting::windows || inert(quoted) == quoted ? quoted : quote_bytes(text);
}

std::string shell_word(std::string_view word, const CorrectedCommand& command) {
  const Quoting quoting = command.windows_quoting ? Quoting::windows : Quoting::posix;
  for (const std::string& name : command.variables) {
    const size_t at = word.find("${" + name + "}");
    if (at == std::string_view::npos) continue;
    const auto part = [&](std::string_view text) {
      return text.empty() ? "" : shell_word(text, command);
    };
    const std::string value = command.windows_quoting                      ? "%" + name + "%"
                              : has_item(command.required_variables, name) ? "\"${" + name + ":?}\""
                                                                           : "\"$" + name + '"';
    return part(word.substr(0, at)) + value + part(word.substr(at + name.size() + 3));
  }
  return pasteable(word, quoting);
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

std::string shortened(std::string_view text, size_t width) {
  size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t at = text.size() - rest.size();
    next_code_point(rest);
    used += display_width(text.substr(at, text.size() - rest.size() - at));
    if (used > width) return std::string(text.substr(0, at)) + "…";
  }
  return std::string(text);
}

std::string headline(const Report& report, const Phrases& phrases) {
  if (report.findings.empty()) return phrases.say("nothing-found");
  size_t errors = 0;
  size_t warnings = 0;
  size_t causes = 0;
  for (const Finding& finding : report.findings) {
    errors += finding.error_count;
    warnings += finding.warning_count;
    causes += finding.rule != "unknown" ? 1 : 0;
  }
  Strings parts;
  if (errors > 0) parts.push_back(phrases.count("errors", errors));
  if (errors == 0 && warnings > 0) parts.push_back(phrases.count("warnings", warnings));
  parts.push_back(causes > 0 ? phrases.count("causes", causes) : phrases.say("no-cause"));
  return join(parts, phrases.say("comma"));
}

std::string errors_label(const Finding& finding, const Phrases& phrases) {
  return phrases.say(finding.error_count == 0 && finding.warning_count > 0 ? "label-warnings"
                                                                           : "label-errors");
}

std::string errors_line(const Finding& finding, const Phrases& phrases) {
  constexpr size_t longest_message = 240;
  std::string line;
  if (finding.symbols.empty() || finding.cause == "unknown") {
    const size_t total =
        std::max<size_t>(finding.error_count > 0 ? finding.error_count : finding.warning_count, 1);
    line = phrases.list({shortened(finding.message, longest_message)}, total, 1);
  } else {
    Strings names;
    size_t merged = 0;  // Overloads share one brief name.
    for (size_t i = 0; i < finding.symbols.size() && names.size() < 4; ++i) {
      const size_t before = names.size();
      add_once(names, brief(finding.symbols[i].name));
      merged += names.size() == before ? 1 : 0;
    }
    line = phrases.list(names, finding.symbols.size() - merged);
    const Strings origins = finding.origins.empty() && !finding.source.empty()
                                ? Strings{finding.source}
                                : finding.origins;
    if (!origins.empty()) {
      line = phrases.say("from",
                         {{"items", line}, {"origins", phrases.list(origins, origins.size(), 2)}});
    }
  }
  return finding.log.empty() ? line : finding.log + ": " + line;
}

std::string verdict(const Finding& finding, const Report& report, const Phrases& phrases) {
  Strings parts = {finding.rule};
  if (finding.rule != "unknown") parts.push_back(phrases.say(name_of(finding.confidence)));
  if (report.findings.size() > 1 && finding.error_count > 1 && !report.shows_all)
    parts.push_back(phrases.count("errors", finding.error_count));
  return join(parts, ", ");
}

std::string command_introduction(const CorrectedCommand& command, const Phrases& phrases) {
  return phrases.say(command.verified ? "command-verified" : "command-untried");
}

std::string command_line(const CorrectedCommand& command) {
  Strings words;
  for (const std::string& word : command.argv) words.push_back(shell_word(word, command));
  return join(words, " ");
}

Strings closing_notes(const Report& report, const Phrases& phrases) {
  Strings notes = report.notes;
  if (report.findings.size() > findings_shown(report)) {
    notes.insert(notes.begin(),
                 phrases.count("more-findings", report.findings.size() - findings_shown(report)));
  }
  return notes;
}

}  // namespace linkdoctor
