// The engine, through rules of the user's. Their priority of 800 and up is above any built-in rule
// that these logs could fire.
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

using testing::HasSubstr;

// `keys` replace the defaults, through `like`.
std::string rule(const std::string& id, const std::string& keys) {
  return "[[rule]]\nid = '" + id + "'\nlike = 'base'\npriority = 800\n" + keys + "\n";
}

Texts rule_file(const std::string& rules) {
  return {{"a.toml",
           "[[rule]]\nid = 'base'\ncause = 'missing-library'\nmessage = 'undefined-symbol'\n"
           "priority = 790\nsummary.en = 'base'\n" +
               rules}};
}

WordedReport explain(const std::string& rules, const std::string& log, bool warnings = false) {
  return Doctor(rule_file(rules)).explain(log, warnings);
}

std::string ranked(const std::string& id, long priority, const std::string& keys) {
  return replace_all(rule(id, keys), "800", std::to_string(priority));
}

TEST(Conditions, HoldAsTheManualSays) {
  const std::pair<std::string, bool> cases[] = {
      {"'symbol.base' = 'area'", true},
      {"'symbol.base' = 'Area'", false},
      {"'symbol.base' = ['x', 'area']", true},
      {"'symbol.base' = []", false},
      {"'step.undefined' = 2", true},
      {"'symbol.template' = false", true},
      {"'symbol.template' = true", false},
      {"'symbol.version' = { present = false }", true},
      {"'symbol.scope' = { present = true }", true},
      {"symbol = { matches = 'o::a' }", true},
      {"'symbol.version' = { matches = '.*' }", false},
      {"'step.symbols' = 'map::volume'", true},
      {"'step.symbols' = { all_match = '::' }", true},
      {"'step.symbols' = { all_match = '^geo' }", false},
      {"'symbol.version' = { all_match = '.*' }", false},
      {"'step.undefined' = { at_least = 2, at_most = 2 }", true},
      {"'step.undefined' = { at_least = 3 }", false},
      {"'step.undefined' = { at_most = 1 }", false},
      {"symbol = { at_least = 0 }", false},
      {"'symbol.root|upper' = { same_as = 'symbol.scope' }", true},
      {"'symbol.version' = { same_as = 'symbol.convention' }", false},
      {"'symbol.version' = { not = 'x' }", true},
      {"'symbol.base' = { not = { matches = '^a' } }", false},
      {"'step.symbols' = { not = 'map::volume' }", false},
      {"'symbol.base' = 'area', 'symbol.scope' = 'map'", false},
      {"'step.undefined-symbol.origin|stem' = 'main'", true},
      {"'step.needs-pic.symbol' = true", false},
      {"any = [{ 'symbol.base' = 'x' }, { 'symbol.scope' = 'geo' }]", true},
      {"any = [{ 'symbol.base' = 'x' }, { 'symbol.scope' = 'geo', symbol = 'x' }]", false},
      {"symbol = 'x', any = [{ 'symbol.scope' = 'geo' }]", false},
      {"any = [{ any = [{ symbol = 'x' }, { 'symbol.base' = 'area' }] }]", true}};
  // Each case is one line of evidence, so that the knowledge is loaded once.
  std::string keys;
  Strings expected;
  for (const auto& [condition, holds] : cases) {
    const std::string text = replace_all(replace_all(condition, "{", "{{"), "}", "}}");
    keys += "[[rule.evidence]]\nen = \"" + text + "\"\nwhen = { " + condition + " }\n";
    if (holds) expected.push_back(condition);
  }
  const WordedReport report =
      explain(rule("mine", keys), undefined({"geo::area()", "map::volume()"}));
  EXPECT_EQ(report.findings.at(0).evidence, expected);
}

TEST(Conditions, ACapturedGroupIsAFactWhereverItIsWritten) {
  const WordedReport report =
      explain(rule("mine",
                   "summary.en = '{part|upper} of {all.number}'\ngroup_by = 'part'\n"
                   "when.number = { at_least = 2 }\n"
                   R"(when.symbol = { matches = '^(?P<part>[a-z]+)_(?P<number>\d)' })"),
              undefined({"geo_1", "geo_2", "map_4", "geo_3"}));
  ASSERT_EQ(outline(report), "mine:2 base:1 mine:1");
  EXPECT_EQ(report.findings[0].summary, "GEO of 2, 3");
  EXPECT_EQ(report.findings[2].summary, "MAP of 4");
}

TEST(Conditions, VersionsAreComparedPartByPart) {
  const auto takes = [](const std::string& test, const std::string& version) {
    return outline(explain(rule("mine", "when.'symbol.version' = { " + test + " }"),
                           undefined({"f@" + version}))) == "mine:1";
  };
  EXPECT_TRUE(takes("at_least = '3.4.9'", "GLIBCXX_3.4.30"));
  EXPECT_FALSE(takes("at_least = '3.4.9'", "GLIBCXX_3.4"));
  EXPECT_TRUE(takes("at_most = '2'", "GLIBC_2.34"));
  EXPECT_FALSE(takes("at_least = '2.2', at_most = '2.17'", "GLIBC_2.34"));
  EXPECT_FALSE(takes("at_most = '9'", "GLIBC_PRIVATE"));
}

TEST(Conditions, ABranchThatFailsCapturesNothing) {
  const WordedReport report = explain(
      rule("mine",
           "when.any = [{ symbol = { matches = '(?P<part>geo)' }, origin = { matches = 'x' } },\n"
           "{ 'symbol.language' = 'c' }]\nevidence = [{ en = '{part}' }]"),
      undefined({"geo_a"}));
  ASSERT_EQ(outline(report), "mine:1");
  EXPECT_EQ(report.findings[0].evidence, Strings());
}

TEST(Wording, ATranslationChangesNoFinding) {
  Doctor korean(rule_file(rule("mine",
                               "evidence = [{ en = 'shown', ko = '{symbol.version}' },\n{ en = "
                               "'{symbol.version}', ko = '없음' }]")),
                "ko");
  EXPECT_EQ(korean.explain(undefined({"a"})).findings.at(0).evidence, Strings{"shown"});
}

TEST(Wording, FiltersChangeAValue) {
  const WordedReport report =
      explain(rule("mine",
                   "message = 'input-not-found'\nwhen.file = { matches = '(?P<mangled>_Z.*v)' }\n"
                   "summary.en = '{file|name} {file|stem} {file|directory} {file|library|upper} "
                   "{file|digits} {file|dotted} {mangled|demangled} {{x}}'"),
              "/usr/bin/ld: cannot find sm_86/_Z1fv/libz.a: No such file or directory\n");
  EXPECT_EQ(report.findings.at(0).summary, "libz.a libz sm_86/_Z1fv Z 86 8.6 f() {x}");
}

TEST(Wording, IsFilledFromTheFirstErrorOrFromAll) {
  const WordedReport report =
      explain(rule("mine", "summary.en = '{symbol}; {all.symbol}; {count}; {symbol_count}'"),
              undefined({"f({count})", "b", "c", "d", "e"}) +
                  replace_all(undefined({"b"}), "main.o", "other.o"));
  EXPECT_EQ(report.findings.at(0).summary, "f({count}); f({count}), b, c and 2 more; 6; 5");
  EXPECT_EQ(report.findings[0].errors.lines, std::vector<size_t>({1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(report.findings[0].errors.origins, Strings({"main.o", "other.o"}));
}

TEST(Wording, FallsBackToEnglish) {
  Doctor korean(rule_file(rule("mine",
                               "summary = { en = 'lost', ko = '없음' }\n"
                               "evidence = [{ en = 'English only' }]")),
                "ko");
  const WordedReport report = korean.explain(undefined({"a"}));
  EXPECT_EQ(report.findings.at(0).summary, "없음");
  EXPECT_EQ(report.findings[0].evidence, Strings{"English only"});
}

TEST(Engine, TheHighestPriorityThatCanBeWordedTakesEachError) {
  const WordedReport report =
      explain(ranked("low", 800, "when.symbol = { matches = '^geo' }") +
                  ranked("high", 801, "when.symbol = 'geo_b'") +
                  ranked("wordless", 802, "summary.en = '{symbol.version}'"),
              undefined({"geo_a", "geo_b", "geo_c", "other"}));
  EXPECT_EQ(outline(report), "low:2 high:1 base:1");
}

TEST(Engine, OrdersByConfidenceThenBandThenErrors) {
  const auto taking = [](const std::string& id, long priority, const std::string& confidence) {
    return ranked(id, priority,
                  "confidence = '" + confidence + "'\nwhen.symbol.matches = '^" + id + "'");
  };
  const WordedReport report = explain(taking("a", 990, "possible") + taking("b", 899, "likely") +
                                          taking("c", 800, "likely") + taking("d", 900, "likely") +
                                          taking("e", 800, "confirmed"),
                                      undefined({"a1", "a2", "a3", "b1", "c1", "c2", "d1", "e1"}));
  EXPECT_EQ(outline(report), "e:1 d:1 c:2 b:1 a:3");
}

TEST(Engine, ShowsTheFirstThreeFixesThatApply) {
  const WordedReport report =
      explain(rule("mine",
                   "fix = [{ en = 'no', when = { symbol = 'x' } }, { en = '{symbol.version}' },\n"
                   "{ action = 'define-macro', macro = '{symbol.version}' },\n"
                   "{ en = '1' }, { en = '2' }, { en = '3' }, { en = '4' }]"),
              undefined({"a"}));
  Strings texts;
  for (const WordedFix& fix : report.findings.at(0).fixes) texts.push_back(fix.text);
  EXPECT_EQ(texts, Strings({"1", "2", "3"}));
}

const std::string lost_input = "/usr/bin/ld: cannot find -lgeo: No such file or directory\n";
const std::string link_failed = "collect2: error: ld returned 1 exit status\n";

TEST(Engine, ARuleExplainsErrorsOfItsOwnStepUnlessAStrongerOneHasThem) {
  const std::string rules = rule("lost",
                                 "message = 'input-not-found'\nexplains = 'undefined-symbol'\n"
                                 "explains_when.symbol.matches = '^geo'") +
                            ranked("strong", 810, "when.symbol = 'geo_own'");
  const WordedReport report =
      explain(rules, undefined({"geo_a", "geo_own", "map_a"}) + lost_input + link_failed +
                         undefined({"geo_later"}) + link_failed);
  ASSERT_EQ(outline(report), "lost:2 base:2 strong:1");
  EXPECT_EQ(report.findings[0].errors.lines, std::vector<size_t>({1, 4}));
  EXPECT_THAT(report.findings[0].errors.message, HasSubstr("cannot find -lgeo"));
}

TEST(Engine, AWarningIsReportedIfItIsADefectOrExplainsAnError) {
  const std::string warning =
      "/usr/bin/ld: skipping incompatible ./libgeo.a when searching for -lgeo\n";
  const std::string keys = "message = 'skipping-incompatible'\n";
  EXPECT_EQ(outline(explain(rule("mine", keys), warning, true)), "");

  Doctor defect(rule_file(rule("mine", keys + "defect = true")));
  EXPECT_EQ(outline(defect.explain(warning)), "mine:0");
  EXPECT_EQ(outline(defect.explain(warning + undefined({"a"}))), "base:1");
  EXPECT_EQ(outline(defect.explain(warning + undefined({"a"}), true)), "base:1 mine:0");

  const WordedReport explaining =
      explain(rule("mine", keys + "explains = 'undefined-symbol'"), warning + undefined({"a"}));
  ASSERT_EQ(outline(explaining), "mine:1");
  EXPECT_EQ(explaining.findings[0].errors.warning_count, 1U);
}

TEST(Engine, AnErrorWithoutARuleIsUnknownAndComesLast) {
  const WordedReport report =
      explain("", "LINK : fatal error LNK9998: something new\n" + undefined({"a"}) + link_failed);
  ASSERT_EQ(outline(report), "base:1 unknown:1");
  EXPECT_EQ(report.findings[1].cause, Cause::unknown);
  EXPECT_EQ(report.findings[1].errors.codes, Strings{"LNK9998"});
  EXPECT_EQ(outline(explain("", "main.c:3:1: error: expected ';' before '}' token\n")), "");
}

TEST(Engine, LikeGivesEveryKeyThatIsLeftOut) {
  const WordedReport report =
      explain(ranked("weaker", 819, "") +
                  ranked("first", 820,
                         "confidence = 'possible'\nwhen.symbol = 'a'\n"
                         "evidence = [{ en = 'for {symbol}' }]\nfix = [{ en = 'old' }]") +
                  "[[rule]]\nid = 'second'\nlike = 'first'\nwhen.symbol = 'b'\nfix = []\n",
              undefined({"b"}));
  ASSERT_EQ(outline(report), "second:1");
  const WordedFinding& finding = report.findings[0];
  EXPECT_EQ(finding.confidence, Confidence::possible);
  EXPECT_EQ(finding.evidence, Strings{"for b"});
  EXPECT_TRUE(finding.fixes.empty());
}

TEST(UserFiles, ReplaceBuiltInEntriesWithTheSameId) {
  const std::string log = undefined({"cudnnCreate"});
  ASSERT_EQ(outline(Doctor().explain(log)), "known-library:1");
  const std::string mine =
      "[[rule]]\nid = 'known-library'\ncause = 'link-order'\nsummary.en = 'mine'\nmessage = ";
  EXPECT_EQ(
      Doctor(Texts{{"a.toml", mine + "'undefined-symbol'"}}).explain(log).findings.at(0).summary,
      "mine");
  EXPECT_NE(outline(Doctor(Texts{{"a.toml", mine + "'needs-pic'"}}).explain(log)),
            "known-library:1");

  Doctor doctor(
      Texts{{"libraries/a.toml",
             "[[library]]\nid = 'cudnn'\nname = 'Mine'\nsymbols = 'cudnn*'\nlink = 'mine'"}});
  const WordedFinding finding = doctor.explain(log).findings.at(0);
  EXPECT_THAT(finding.summary, HasSubstr("Mine"));
  EXPECT_EQ(finding.fixes.at(0).snippet, "-lmine");
}

}  // namespace
}  // namespace linkdoctor
