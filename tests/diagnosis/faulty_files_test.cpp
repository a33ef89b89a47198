#include "common/input_error.h"
#include "diagnosis/engine/rule_check.h"
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;
using testing::StartsWith;

std::string refusal(const std::function<void()>& load) {
  try {
    load();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// The file's line 1 is its format.
void expect_rules_refused(const std::string& start, Cases cases) {
  const Knowledge knowledge;
  for (const auto& [rest, reason] : cases) {
    const std::string text = "format = 1\n" + start + rest;
    const auto load = [&] {
      for (const Rule& rule : read_rules({"a.toml", text, false})) check_rule(rule, knowledge);
    };
    EXPECT_THAT(refusal(load), StartsWith("a.toml:" + reason)) << rest;
  }
}

const std::string sound_rule =
    "[[rule]]\nid = 'a'\ncause = 'link-order'\nmessage = 'undefined-symbol'\nsummary.en = 'x'\n";

TEST(FaultyRule, LacksAKeyOrNamesWhatDoesNotExist) {
  const auto with = [](const char* from, const char* to) {
    return replace_all(sound_rule, from, to);
  };
  expect_rules_refused(
      "", {{"[rule]\nid = 'a'", "2: 'rule' must be a list of tables"},
           {"[[rules]]\nid = 'a'", "2: unknown key 'rules'"},
           {with("id = 'a'\n", ""), "2: 'id' is missing"},
           {with("cause = 'link-order'\n", ""), "2: 'cause' is missing"},
           {with("message = 'undefined-symbol'\n", ""), "2: 'message' is missing"},
           {with("summary.en = 'x'\n", ""), "2: 'summary' is missing"},
           {with("summary.en", "summary.ko"), "6: 'en' is missing"},
           {with("summary.en", "summary"), "6: 'summary' must be a table"},
           {with("link-order", "luck"), "2: rule 'a': unknown cause 'luck'"},
           {with("undefined-symbol", "lost"), "2: rule 'a': unknown message id 'lost'"},
           {with("'x'", "'{header}'"), "2: rule 'a': unknown fact 'header'"},
           {with("'x'", "'{symbol|tidy}'"), "2: rule 'a': unknown filter 'tidy'"},
           {sound_rule + sound_rule, "7: the id 'a' is used twice"}});
}

TEST(FaultyRule, HasABadKey) {
  expect_rules_refused(
      sound_rule,
      {{"priorty = 1", "7: unknown key 'priorty'"},
       {"priority = 'high'", "7: 'priority' must be a whole number"},
       {"confidence = 'sure'", "7: 'confidence' must be one of confirmed, likely, possible"},
       {"level = 'high'", "7: 'level' must be one of input, files,"},
       {"level = 'log'\npriority = 1", "7: give 'level' or 'priority', not both"},
       {"case = [{ summary.en = 'y' }]", "7: unknown key 'summary'"},
       {"case = [{ when.size = 1 }]", "2: rule 'a': unknown fact 'size'"},
       {"defect = 'yes'", "7: 'defect' must be true or false"},
       {"like = 'b'", "7: 'like' names 'b', which is no earlier rule"},
       {"summary.fr = 'x'", "7: unknown key 'fr'"},
       {"summary.ko = '{symbol.size}'", "2: rule 'a': unknown fact 'symbol.size'"},
       {"group_by = 'size'", "2: rule 'a': unknown fact 'size'"},
       {"explains = 'lost'", "2: rule 'a': unknown message id 'lost'"}});
}

TEST(FaultyRule, HasABadCondition) {
  expect_rules_refused(
      sound_rule,
      {{"when = 'x'", "7: 'when' must be a table"},
       {"when.symbol = { like = 'x' }", "7: unknown key 'like'"},
       {"when.symbol = { at_least = 'x' }", "7: 'at_least' must be a whole number"},
       {"when.'symbol.size' = 1", "2: rule 'a': unknown fact 'symbol.size'"},
       {"when.'step.lost.file' = true", "2: rule 'a': unknown message id 'lost'"},
       {"when.'step.needs-pic.size' = true", "2: rule 'a': unknown fact 'step.needs-pic.size'"},
       {"when.any = [{ size = 1 }]", "2: rule 'a': unknown fact 'size'"},
       {"when.any = [{ symbol = 'a' }, 3]", "7: 'any' must be a table"},
       {"when.symbol.same_as = 'size'", "2: rule 'a': unknown fact 'size'"},
       {"when.symbol.matches = '('", "2: rule 'a': bad expression: missing )"},
       {"when.symbol.not.all_match = '['", "2: rule 'a': bad expression: missing ]"}});
}

TEST(FaultyRule, HasABadFix) {
  expect_rules_refused(
      sound_rule + "[[rule.fix]]\n",
      {{"ko = 'x'", "7: 'en' is missing"},
       {"text = 'x'", "8: unknown key 'text'"},
       {"en = '{size}'", "7: rule 'a': unknown fact 'size'"},
       {"action = 'pray'", "7: rule 'a': unknown action 'pray'"},
       {"action = 'link-library'", "7: rule 'a': link-library needs 'library'"},
       {"action = 'link-as-cxx'\nflag = 'x'", "7: rule 'a': link-as-cxx takes no 'flag'"},
       {"action = 'define-macro'\nmacro = '{size}'", "7: rule 'a': unknown fact 'size'"},
       {"action = 'shell'\ncommand = 'ls'", "7: rule 'a': 'en' is missing"}});
}

TEST(DoubtfulRule, LoadsWithANote) {
  const Cases cases = {
      {"when.'step.platform' = 'windows'", "cannot be 'windows'. Its values are linux,"},
      {"when.'step.build_system'.not = 'ninja'", "cannot be 'ninja'"},
      {"when.'symbol.imported' = 'yes'", "Its values are true, false"},
      {"when.'symbol.imported'.at_least = 1", "cannot be 'at_least'"},
      {"when.'step.undefined' = 'many'", "cannot be 'many'"},
      {"when.'definition.state'.matches = '^missing'", "cannot be '^missing'"},
      {"when.any = [{ 'log.messages' = 'lost' }]", "cannot be 'lost'"},
      {"overrides = 'lost'", "/rules/a.toml:2: 'overrides' names 'lost'"}};
  for (const auto& [keys, note] : cases) {
    const Doctor doctor(Texts{{"a.toml", sound_rule + keys}});
    ASSERT_EQ(doctor.rules.warnings().size(), 1U) << keys;
    EXPECT_THAT(doctor.language.word(doctor.rules.warnings()[0]), testing::HasSubstr(note));
  }
  const Doctor sound(Texts{
      {"a.toml", sound_rule + "overrides = 'known-library'\nwhen.'step.platform|upper' = 'MSVC'"}});
  EXPECT_TRUE(sound.rules.warnings().empty());
}

TEST(FaultyLibrary, IsRefusedWithFileLineAndReason) {
  const Cases cases = {{"name = 'A'", "2: 'id' is missing"},
                       {"id = 'a'", "2: 'name' is missing"},
                       {"id = 'a'\nname = 'A'\nsymbol = 'a*'", "5: unknown key 'symbol'"},
                       {"id = 'a'\nname = 'A'\nlink = [3]", "5: 'link' must be a string"},
                       {"id = 'a'\nname = 'A'\nversion = '3'", "5: 'version' must be a list"},
                       {"id = 'a'\nname = 'A'\nversion = [{ since = '3' }]", "5: unknown key"}};
  for (const auto& [body, reason] : cases) {
    const std::string text = "format = 1\n[[library]]\n" + body;
    EXPECT_THAT(refusal([&] {
                  LibraryTable({{"a.toml", text, false}});
                }),
                StartsWith("a.toml:" + reason));
  }
}

TEST(FaultyFolder, IsRefusedBeforeAnyLogIsRead) {
  const Texts bodies = {{"a.toml", "[[rule]]\nid = 'a'"},
                        {"libraries/a.toml", "[[library]]\nid = 'a'"},
                        {"tables/codes.toml", "LNK1 = { cause = 'luck', meaning.en = 'x' }"},
                        {"tables/options.toml", "[[option]]\nmatch = '('\nrejected_by = 'gnu-ld'"},
                        {"tables/intrinsics.toml", "[[intrinsic]]\nnames = 'f'"},
                        {"tables/known-errors.toml", "error = [{ kind = 'luck' }]"},
                        {"tables/actions.toml", "mine = 3"}};
  for (const auto& file : bodies) {
    EXPECT_THAT(refusal([&] { Doctor(Texts{file}); }), StartsWith("/rules/" + file.first + ":2: "));
  }
  const FakeFiles files;
  EXPECT_EQ(refusal([&] { Knowledge({"/absent"}, &files); }),
            "cannot read rules from '/absent': it is not a folder");
}

}  // namespace
}  // namespace linkdoctor
