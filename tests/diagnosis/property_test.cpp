// What must hold for every sample, and for any bytes. The random choices are seeded.
#include <random>

#include "diagnosis/report/render.h"
#include "parsers/text/code_page.h"
#include "parsers/text/utf8.h"
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

using Change = std::function<std::optional<std::string>(const std::string& log)>;

std::string essence(const WordedReport& report) {
  std::string text = outline(report);
  for (const WordedFinding& finding : report.findings) {
    for (const NamedSymbol& symbol : finding.errors.symbols) text += " " + symbol.name;
  }
  return text;
}

// A change returns nothing for a sample that it does not apply to.
void expect_same_findings(const std::map<std::string, Change>& changes) {
  Doctor doctor;
  size_t compared = 0;
  for (const auto& [path, log] : project_files("samples", ".log")) {
    const std::string expected = essence(doctor.explain(log));
    for (const auto& [name, change] : changes) {
      const std::optional<std::string> changed = change(log);
      if (!changed) continue;
      ++compared;
      EXPECT_EQ(essence(doctor.explain(*changed)), expected) << path << " with " << name;
    }
  }
  EXPECT_GT(compared, 300U);
}

std::string each_line(const std::string& log, const std::function<std::string(std::string)>& edit) {
  std::string result;
  for (size_t at = 0; at < log.size();) {
    const size_t end = std::min(log.find('\n', at), log.size());
    std::string_view line = std::string_view(log).substr(at, end - at);
    strip_suffix(line, "\r");
    result += edit(std::string(line)) + "\n";
    at = end + 1;
  }
  return result;
}

// No sample has a character past U+FFFF.
std::string utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  while (!text.empty()) {
    const char32_t c = next_code_point(text);
    bytes += static_cast<char>(big_endian ? c >> 8 : c);
    bytes += static_cast<char>(big_endian ? c : c >> 8);
  }
  return bytes;
}

TEST(Property, ReencodingChangesNoFinding) {
  const std::string mark = "\xEF\xBB\xBF";
  std::map<std::string, Change> changes = {
      {"CRLF", [](auto& log) { return each_line(log, [](auto line) { return line + "\r"; }); }},
      {"a UTF-8 mark", [&](auto& log) { return mark + log; }},
      {"UTF-16LE", [&](auto& log) { return utf16(mark + log, false); }},
      {"UTF-16BE", [&](auto& log) { return utf16(mark + log, true); }},
      {"unmarked UTF-16LE", [](auto& log) { return utf16(log, false); }}};
  // GBK has kana and accents too, but no tool writes Japanese or French in it.
  const std::pair<std::string, Pattern> pages[] = {
      {"CP949", Pattern(R"(\p{Hangul})")},
      {"CP932", Pattern(R"(\p{Hiragana})")},
      {"GBK", Pattern(R"(^[^\p{Hiragana}]*\p{Han}[^\p{Hiragana}]*$)")},
      {"BIG5", Pattern(R"(^[^\p{Hiragana}]*\p{Han}[^\p{Hiragana}]*$)")},
      {"CP1251", Pattern(R"(\p{Cyrillic})")},
      {"CP866", Pattern(R"(\p{Cyrillic})")},
      {"CP1252", Pattern(R"([^\x00-\x7F])")},
      {"CP850", Pattern(R"([^\x00-\x7F])")}};
  for (const auto& page : pages) {
    changes[page.first] = [&page](const std::string& log) {
      return page.second.found_in(log) ? to_code_page(page.first, log) : std::nullopt;
    };
  }
  expect_same_findings(changes);
}

TEST(Property, APrefixChangesNoFinding) {
  std::map<std::string, Change> changes;
  for (const std::string prefix : {"2024-03-05T09:15:42.1234567Z ", "[09:15:42] ", "#12 34.56 ",
                                   "    ", "> ", "[build] ", "3>", "\x1b[0m\x1b[91m"}) {
    changes[prefix] = [prefix](const std::string& log) -> std::optional<std::string> {
      // Visual Studio numbers a line once.
      if (prefix == "3>" && Pattern(R"((?m)^\s*\d+>)").found_in(log)) return std::nullopt;
      return each_line(log, [&](const std::string& line) { return prefix + line; });
    };
  }
  expect_same_findings(changes);
}

// As a console does it: at the last column, wherever that falls in a word.
std::string hard_wrapped(std::string_view line, size_t width) {
  std::string rows;
  for (size_t used = 0; !line.empty();) {
    const std::string_view before = line;
    next_code_point(line);
    const std::string_view character = before.substr(0, before.size() - line.size());
    if (used + display_width(character) > width) {
      rows += '\n';
      used = 0;
    }
    rows += character;
    used += display_width(character);
  }
  return rows;
}

TEST(Property, AHardWrapChangesNoFinding) {
  std::map<std::string, Change> changes;
  for (const size_t width : {80, 120}) {
    changes["width " + std::to_string(width)] = [width](const std::string& log) {
      return each_line(log, [&](const std::string& line) { return hard_wrapped(line, width); });
    };
  }
  expect_same_findings(changes);
}

// Some samples, with their lines shuffled together and some bytes overwritten.
class Mixer {
 public:
  Mixer() {
    for (const auto& [path, log] : project_files("samples", ".log")) samples_.push_back(log);
  }

  std::string next(size_t damaged_bytes) {
    std::string log;
    for (int i = 0; i < 4; ++i) log += samples_[random_() % samples_.size()];
    Strings lines = split(log, '\n');
    for (int i = 0; i < 4; ++i) {
      const size_t line = random_() % lines.size();
      std::swap(lines[line], lines[random_() % lines.size()]);
    }
    log = join(lines, "\n");
    for (size_t i = 0; i < damaged_bytes; ++i) {
      log[random_() % log.size()] = static_cast<char>(random_());
    }
    return log;
  }

  const Strings& samples() const { return samples_; }

 private:
  std::mt19937 random_{7};
  Strings samples_;
};

// A candidate or a warning is in at most one finding, and no other line is in any.
void expect_each_error_once(Doctor& doctor, Log log, const std::string& text) {
  std::vector<Role> roles;
  for (Failure& failure : log.failures) {
    for (Diagnostic& message : failure.diagnostics) {
      message.line = roles.size();  // One line of a log may hold several messages.
      roles.push_back(message.role);
    }
  }
  std::vector<size_t> times(roles.size());
  for (const WordedFinding& finding : doctor.explain(log).findings) {
    EXPECT_EQ(finding.errors.lines.size(), finding.errors.count + finding.errors.warning_count)
        << text;
    EXPECT_LE(finding.fixes.size(), 3U) << text;
    for (const size_t line : finding.errors.lines) ++times.at(line);
  }
  for (size_t i = 0; i < roles.size(); ++i) {
    const bool may_count = roles[i] == Role::candidate || roles[i] == Role::warning;
    EXPECT_TRUE(roles[i] == Role::error ? times[i] == 1 : times[i] <= (may_count ? 1U : 0U))
        << "message " << i << " is counted " << times[i] << " times in:\n"
        << text;
  }
}

TEST(Property, EveryErrorBelongsToExactlyOneFinding) {
  Doctor doctor;
  Mixer mixer;
  for (const std::string& sample : mixer.samples())
    expect_each_error_once(doctor, doctor.read(sample), sample);
  for (size_t round = 0; round < 500; ++round) {
    const std::string text = mixer.next(round % 4);
    expect_each_error_once(doctor, doctor.read(text), text);
  }
}

// Rules that explain one another's messages seldom meet unless they are made to.
TEST(Property, EveryErrorBelongsToOneFindingWhenManyLogsAreOneStep) {
  Doctor doctor;
  Mixer mixer;
  for (size_t round = 0; round < 3000; ++round) {
    const std::string text = mixer.next(0) + "\n" + mixer.next(0);
    Log log{{Failure()}};
    for (Failure& failure : doctor.read(text).failures) {
      for (Diagnostic& message : failure.diagnostics)
        log.failures[0].diagnostics.push_back(std::move(message));
    }
    expect_each_error_once(doctor, std::move(log), text);
  }
}

TEST(Property, EveryFormatIsValidUtf8WithoutControlsForAnyBytes) {
  Doctor doctor;
  Mixer mixer;
  const Pattern control(R"([\x00-\x09\x0B-\x1F])");
  size_t findings = 0;
  for (size_t round = 0; round < 400; ++round) {
    const WordedReport report = doctor.explain(mixer.next(round % 10 == 0 ? 5000 : round % 60));
    findings += report.findings.size();
    for (const char* format : {"json", "text", "markdown", "github"}) {
      const std::string out = render(report, format, doctor.language);
      ASSERT_TRUE(is_valid_utf8(out) && !control.found_in(out)) << format << ", round " << round;
    }
  }
  EXPECT_GT(findings, 400U);
}

}  // namespace
}  // namespace linkdoctor
