#include "diagnosis/engine/ranking/definitions.h"
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

std::string rule(const std::string& id, const std::string& keys) {
  return "[[rule]]\nid = '" + id + "'\ncause = 'link-order'\nsummary.en = 'x'\n" +
         (contains(keys, "message =") ? "" : "message = 'undefined-symbol'\n") + keys + "\n";
}

WordedReport explain(const std::string& rules, const std::string& log = undefined({"geo_a"})) {
  return Doctor(Texts{{"a.toml", rules}}).explain(log);
}

TEST(Levels, TheHigherWinsAndThenTheOneThatOverrides) {
  EXPECT_EQ(
      outline(explain(rule("a", "level = 'log'\noverrides = 'b'") + rule("b", "level = 'setup'"))),
      "b:1");
  EXPECT_EQ(
      outline(explain(rule("a", "level = 'log'") + rule("b", "level = 'log'\noverrides = 'a'"))),
      "b:1");
  // Through one that does not match itself.
  EXPECT_EQ(outline(explain(rule("a", "level = 'log'") +
                            rule("b", "level = 'log'\noverrides = 'a'\nwhen.symbol = 'x'") +
                            rule("c", "level = 'log'\noverrides = 'b'"))),
            "c:1");
}

TEST(Levels, ACircleOfOverridesStillEnds) {
  EXPECT_EQ(outline(explain(rule("a", "level = 'log'\noverrides = 'b'") +
                            rule("b", "level = 'log'\noverrides = 'a'"))),
            "a:1");
}

// Files of format 1 that were written before there were levels.
TEST(Levels, APriorityKeepsItsBand) {
  const auto winner = [](const std::string& keys) {
    return explain(rule("mine", keys), undefined({"cudnnCreate"})).findings.at(0).rule;
  };
  EXPECT_EQ(winner(""), "mine");
  EXPECT_EQ(winner("priority = 401"), "mine");
  EXPECT_EQ(winner("priority = 300"), "mine");
  EXPECT_EQ(winner("priority = 299"), "known-library");
  EXPECT_EQ(outline(explain(rule("mine", "priority = 1"))), "missing-definition:1");
  EXPECT_EQ(outline(explain(rule("z", "priority = 600") + rule("a", "priority = 600"))), "z:1");
}

TEST(Levels, AnExplainerTakesFromItsOwnLevelUnlessEitherSaysOtherwise) {
  const auto result = [](const std::string& holder, const std::string& lost) {
    return outline(explain(
        rule("holder", holder) +
            rule("lost", "message = 'input-not-found'\nexplains = 'undefined-symbol'\n" + lost),
        undefined({"geo_a"}) + "/usr/bin/ld: cannot find -lgeo: No such file or directory\n"));
  };
  const std::string level = "level = 'log'\n";
  EXPECT_EQ(result(level, level), "lost:2");
  EXPECT_EQ(result(level + "overrides = 'lost'", level), "holder:1 lost:1");
  EXPECT_EQ(result(level, level + "explains_peers = false"), "holder:1 lost:1");
  EXPECT_EQ(result(level, level + "explains_peers = false\noverrides = 'holder'"), "lost:2");
  EXPECT_EQ(result(level, "priority = 500"), "lost:2");
  EXPECT_EQ(result("priority = 500", level), "holder:1 lost:1");
}

TEST(Levels, WhatARuleExplainedGoesWithItsOwnErrors) {
  const std::string rules =
      rule("first", "message = 'input-not-found'\nexplains = 'undefined-symbol'\npriority = 600") +
      rule("second", "message = 'unknown-option'\nexplains = 'input-not-found'\npriority = 600");
  EXPECT_EQ(outline(explain(rules, undefined({"geo_a"}) +
                                       "/usr/bin/ld: cannot find -lgeo: No such file or "
                                       "directory\n/usr/bin/ld: unrecognized option '--geo'\n")),
            "second:3");
}

TEST(Cases, ShareAFindingIfTheyAreEquallySure) {
  const WordedReport report =
      explain(rule("mine",
                   "level = 'setup'\nwhen.symbol.matches = '^geo'\n"
                   "case = [{ when.symbol = 'geo_a', level = 'log' }, { when.symbol = 'geo_b' },\n"
                   "{ when.symbol = ['geo_c', 'map_a'], confidence = 'possible' }]"),
              undefined({"geo_a", "geo_b", "geo_c", "geo_d", "map_a"}));
  ASSERT_THAT(outline(report), testing::StartsWith("mine:2 mine:1 "));
  EXPECT_THAT(report.findings[0].errors.message, testing::HasSubstr("geo_b"));
  EXPECT_EQ(report.findings[1].confidence, Confidence::possible);
}

TEST(Cases, AllGoWhenTheRuleIsReplaced) {
  Doctor doctor(Texts{{"link-order/a.toml", rule("string-abi", "")}});
  EXPECT_GT(Doctor().rules.all().at("string-abi").size(), 1U);
  EXPECT_EQ(doctor.rules.all().at("string-abi").size(), 1U);
}

using enum DefinitionState;

struct GivenLeads : Leads {
  const std::optional<Definition>& on_line() override { return found_on_line; }
  const Definition& off_line() override {
    has_searched = true;
    return found_off_line;
  }
  const std::optional<Definition>& near_miss() override { return near; }
  const std::optional<Definition>& relatives() override { return nothing; }
  std::optional<Definition> near_miss_off_line() override { return nothing; }
  std::optional<Definition> spoiled_input() override { return nothing; }
  std::optional<Definition> as_entry_point() override { return nothing; }
  Source unlinked_source() override { return source; }
  bool is_own_namesake() override { return false; }
  bool includes_header_of_off_line() override { return false; }
  bool is_spoiled_library() override { return false; }
  bool is_link_complete() override { return is_complete; }

  DefinitionState best() { return best_definition(*this).state; }

  std::optional<Definition> found_on_line;
  Definition found_off_line{nowhere};
  std::optional<Definition> near;
  std::optional<Definition> nothing;
  Source source = Source::none;
  bool is_complete = true;
  bool has_searched = false;
};

TEST(Definitions, AnInputThatWasPassedOverEndsTheSearch) {
  GivenLeads leads;
  leads.found_on_line = {too_early};
  EXPECT_EQ(leads.best(), too_early);
  EXPECT_FALSE(leads.has_searched);
}

TEST(Definitions, AStaticNamesakeYieldsToAProperDefinition) {
  GivenLeads leads;
  leads.found_on_line = {file_local};
  EXPECT_EQ(leads.best(), file_local);
  leads.found_off_line = {not_linked};
  EXPECT_EQ(leads.best(), not_linked);
  leads.found_on_line = {hidden};
  EXPECT_EQ(leads.best(), hidden);
}

TEST(Definitions, ASourceThatIsLeftOutBeatsOnlyAWeakNearMiss) {
  GivenLeads leads;
  leads.source = Leads::Source::similar;
  leads.near = {.state = near_miss, .difference = Difference::parameters};
  EXPECT_EQ(leads.best(), nowhere);
  leads.near->difference = Difference::constness;
  EXPECT_EQ(leads.best(), near_miss);
}

TEST(Definitions, AbsenceProvesNothingIfAnInputWasNotRead) {
  GivenLeads leads;
  EXPECT_EQ(leads.best(), nowhere);
  leads.is_complete = false;
  EXPECT_EQ(leads.best(), none);
}

}  // namespace
}  // namespace linkdoctor
