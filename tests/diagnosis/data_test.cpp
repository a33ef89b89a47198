// The built-in rules, tables and wording are complete, and agree with the samples and the docs.
#include <nlohmann/json.hpp>
#include <set>

#include "common/input_error.h"
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

using Names = std::set<std::string>;

Names placeholders(const std::string& text) {
  const Strings names = placeholders_of(text);
  return {names.begin(), names.end()};
}

void expect_translated(const Wording& wording, const std::string& owner) {
  if (wording.empty()) return;
  EXPECT_EQ(wording.texts().size(), supported_languages().size()) << owner;
  for (const auto& [language, text] : wording.texts()) {
    EXPECT_NE(trim(text), "") << owner << " in " << language;
    EXPECT_EQ(placeholders(text), placeholders(wording.in("en"))) << owner << " in " << language;
  }
}

std::string joined_files(const Strings& folders, std::string_view extension) {
  std::string all;
  for (const std::string& folder : folders) {
    for (const auto& [path, text] : project_files(folder, extension)) all += text;
  }
  return all;
}

// The first group of each match.
Names all_matches(const std::string& expression, std::string_view text) {
  const Pattern pattern(expression);
  Names found;
  while (const auto groups = pattern.search(text)) {
    found.emplace((*groups)[1]);
    text.remove_prefix(static_cast<size_t>((*groups)[1].end() - text.begin()));
  }
  return found;
}

TEST(Data, EveryRuleIsSoundAndHasItsOwnId) {
  const Knowledge knowledge;
  Names ids;
  for (const DataFile& file : knowledge.rule_files()) {
    for (const Rule& rule : read_rules(file)) {
      EXPECT_TRUE(ids.insert(rule.id).second) << rule.id << " is used twice";
      try {
        EXPECT_TRUE(check_rule(rule, knowledge).empty()) << rule.id << " tests an impossible value";
      } catch (const InputError& error) {
        ADD_FAILURE() << error.what();
      }
    }
  }
  EXPECT_GT(ids.size(), cause_names().size());
}

// Rule files are picked by their text and name, so a rule could be there and never be asked.
TEST(Data, EveryRuleIsLoadedForItsMessages) {
  Doctor doctor;
  std::map<std::string, std::vector<const Rule*>> by_message;
  for (const Rule* rule : doctor.rules.all()) {
    for (const std::string& id : rule->messages) by_message[id].push_back(rule);
  }
  const std::vector<DataFile> files = doctor.knowledge.rule_files();
  for (const auto& [id, rules] : by_message) {
    for (const Rule* rule : rules) {
      const auto file = std::find_if(files.begin(), files.end(),
                                     [&](const DataFile& each) { return each.path == rule->path; });
      EXPECT_TRUE(contains(file->text, '"' + id + '"')) << rule->id;
      EXPECT_TRUE(rule->reads_files() || !file_name(rule->path).starts_with("files-")) << rule->id;
    }
  }
}

// Prose in an expression: two words in a row, or a word of a tool's messages standing alone.
Names prose_in(std::string expression, const Names& vocabulary) {
  for (const char* name : {"Visual Studio", "const __half"})
    expression = replace_all(expression, name, "_");
  Names prose = all_matches(
      R"re((?:^|[^\\\w])([A-Za-z]+[)?]*(?: |\\s|\\W)[+*]?(?:\(\?:|\()?[a-z]{2,})\b)re", expression);
  for (const std::string& word :
       all_matches(R"re((?:^|[|(]|\(\?:|\(\?i\)|\\b)([A-Za-z]{4,})(?:$|[|)]|\\b))re", expression)) {
    if (vocabulary.contains(to_lower(word))) prose.insert(word);
  }
  return prose;
}

// The words of the English forms, but for those that are names in every language.
Names english_vocabulary() {
  Names words;
  for (const auto& [path, text] : project_files("parsers/catalogs", ".toml")) {
    if (file_stem(path) != "en") continue;
    const DataNode root = parse_data_file({.path = path, .text = text});
    for (const DataNode& message : root.tables_at("message")) {
      words.merge(
          all_matches(R"(\b([a-z]{4,})\b)", to_lower(join(message.strings_at("forms"), " "))));
    }
  }
  for (const std::string& name :
       split("clang compute core cuda debug exit float gold mold native nvcc object", ' '))
    words.erase(name);
  return words;
}

void add_expressions(const linkdoctor::Test& test, Strings& expressions) {
  for (const std::optional<Pattern>& pattern : {test.matches, test.all_match}) {
    if (pattern) expressions.emplace_back(pattern->expression());
  }
  for (const linkdoctor::Test& inner : test.must_fail) add_expressions(inner, expressions);
}

TEST(Data, ProseIsToldFromNames) {
  const Names vocabulary = english_vocabulary();
  for (const char* prose :
       {"No such file", "(?i)emulation", R"(x\.h|memory)", "too (?:few|many)", R"(memcpy\W+was)"}) {
    EXPECT_FALSE(prose_in(prose, vocabulary).empty()) << prose;
  }
  for (const char* names : {R"(\.pyd\b|STL1002)", "Visual Studio|MSVC", " -static( |$)"}) {
    EXPECT_THAT(prose_in(names, vocabulary), testing::IsEmpty()) << names;
  }
}

// A tool's wording belongs in the catalogs, where it has its translations.
TEST(Data, NoRuleTestsAToolsWords) {
  const Names vocabulary = english_vocabulary();
  Doctor doctor;
  for (const Rule* rule : doctor.rules.all()) {
    // The text of these is the source's own, and is never translated.
    const bool quotes_source =
        std::all_of(rule->messages.begin(), rule->messages.end(), [](const std::string& id) {
          return is_one_of(id, {"error-directive", "static-assertion"});
        });
    Conditions conditions = rule->when;
    const auto add = [&](const Conditions& more) {
      conditions.insert(conditions.end(), more.begin(), more.end());
    };
    add(rule->explains_when);
    for (const Statement& each : rule->evidence) add(each.when);
    for (const Statement& each : rule->fixes) add(each.when);
    for (const Condition& condition : conditions) {
      const FactName& fact = condition.fact;
      EXPECT_NE(fact.key, "reason") << rule->id << " should test errno";
      if (!is_one_of(fact.key, {"text", "details", "signal"})) continue;
      if (fact.text == "text" && quotes_source) continue;
      Strings expressions = condition.test.one_of.value_or(Strings());
      add_expressions(condition.test, expressions);
      for (const std::string& expression : expressions) {
        EXPECT_THAT(prose_in(expression, vocabulary), testing::IsEmpty())
            << rule->id << " tests " << fact.text << " for " << expression;
      }
    }
  }
}

TEST(Data, EveryCauseHasARule) {
  Doctor doctor;
  Names causes = {"unknown"};
  for (const Rule* rule : doctor.rules.all()) causes.insert(rule->cause);
  for (const std::string& cause : cause_names()) EXPECT_TRUE(causes.contains(cause)) << cause;
}

TEST(Data, EveryRuleActionAndCodeIsTranslated) {
  Doctor doctor;
  for (const Rule* rule : doctor.rules.all()) {
    expect_translated(rule->summary, rule->id);
    for (const Statement& each : rule->evidence) expect_translated(each.text, rule->id);
    for (const Statement& each : rule->fixes) expect_translated(each.text, rule->id);
  }
  for (const auto& [name, action] : doctor.knowledge.actions().actions) {
    EXPECT_TRUE(!action.text.empty() || is_one_of(name, {"shell", "code"})) << name;
    expect_translated(action.text, name);
  }
  for (const auto& [name, code] : doctor.knowledge.codes().codes) {
    EXPECT_FALSE(code.meaning.empty()) << name;
    expect_translated(code.meaning, name);
    expect_translated(code.advice, name);
  }
}

TEST(Data, EveryPhraseIsTranslated) {
  const Phrases::Values english = Knowledge().phrases().all();
  for (const std::string& language : supported_languages()) {
    const Phrases::Values phrases = Knowledge(language).phrases().all();
    for (const auto& [key, text] : phrases) EXPECT_TRUE(english.contains(key)) << key;
    for (const auto& [key, text] : english) {
      if (phrases.contains(key)) {
        EXPECT_EQ(placeholders(phrases.at(key)), placeholders(text)) << key << " in " << language;
      } else {
        EXPECT_TRUE(key.ends_with("-one")) << key << " is missing in " << language;
      }
    }
  }
}

TEST(Data, TheCodeUsesThePhrasesThatExist) {
  const Phrases::Values phrases = Knowledge().phrases().all();
  const std::string code = joined_files({"diagnosis", "wrapper", "parsers", "common"}, ".cpp");
  Names used = all_matches(R"re(\b(?:say|count|row)\(\s*"([a-z-]+)"\s*[,)])re", code);
  used.merge(all_matches(R"re(\bsay\([^"(;]*(?:\(\)[^"(;]*)?\?\s*"([a-z-]+)")re", code));
  used.merge(all_matches(R"re(\bsay\([^";]*\?\s*"[a-z-]+"\s*:\s*"([a-z-]+)")re", code));
  for (const std::string& limit :
       all_matches(R"re((?:LimitReached\{|note_limits\(\{\{)"([a-z-]+)")re", code)) {
    used.insert("limit-" + limit);
  }
  EXPECT_THAT(used, testing::IsSupersetOf({"errors", "progress-unsized", "limit-verify-time"}));
  for (const std::string& key : used) EXPECT_TRUE(phrases.contains(key)) << key << " is missing";

  const std::string headers = joined_files({"diagnosis"}, ".h");
  for (const auto& [key, text] : phrases) {
    std::string_view name = key;
    strip_suffix(name, "-one");
    strip_prefix(name, "limit-");
    const std::string quoted = '"' + std::string(name) + '"';
    EXPECT_TRUE(contains(code, quoted) || contains(headers, quoted)) << key << " is never used";
  }
}

TEST(Data, TheLibraryTableIsWhole) {
  const Knowledge knowledge;
  const LibraryTable& table = knowledge.libraries();
  EXPECT_GE(table.all().size(), 150U);
  // The table itself lets a later entry replace an earlier one.
  Names ids;
  for (const DataFile& file : built_in_rule_files()) {
    if (!contains(file.path, "libraries/") || !file.path.ends_with(".toml")) continue;
    const DataNode root = parse_data_file(file);
    for (const DataNode& entry : root.tables_at("library")) {
      EXPECT_TRUE(ids.insert(entry.string_at("id")).second) << entry.string_at("id");
    }
  }
  EXPECT_EQ(ids.size(), table.all().size());
  for (const Library& library : table.all()) {
    for (const std::string& id : library.values("needs")) {
      EXPECT_TRUE(ids.contains(id)) << library.value("id") << " needs " << id;
    }
  }
}

std::string wording_of(const Finding& finding) {
  std::string text = finding.summary + "\n" + join(finding.evidence, "\n");
  for (const Fix& fix : finding.fixes) text += "\n" + fix.text + "\n" + fix.snippet;
  return text;
}

TEST(Data, EverySampleGivesItsExpectedReport) {
  Doctor doctor;
  const Texts reports = project_files("samples", ".json");
  const Texts logs = project_files("samples", ".log");
  ASSERT_EQ(logs.size(), reports.size());
  for (const auto& [path, log] : logs) {
    SCOPED_TRACE(path);
    const auto expected = nlohmann::json::parse(reports.at(replace_all(path, ".log", ".json")));
    Report wanted;
    for (const auto& each : expected.at("findings")) {
      wanted.findings.push_back({.rule = each.at("rule"), .error_count = each.at("error_count")});
    }
    const Report report = doctor.explain(log);
    EXPECT_EQ(outline(report), outline(wanted));
    for (size_t i = 0; outline(report) == outline(wanted) && i < wanted.findings.size(); ++i) {
      for (const std::string& mention : expected["findings"][i].value("mentions", Strings())) {
        EXPECT_THAT(wording_of(report.findings[i]), testing::HasSubstr(mention));
      }
      for (const std::string& omitted : expected["findings"][i].value("omits", Strings())) {
        EXPECT_THAT(wording_of(report.findings[i]), testing::Not(testing::HasSubstr(omitted)));
      }
    }
  }
}

TEST(Data, EveryRuleIsFiredByASampleOrAScenario) {
  Doctor doctor;
  const Names sampled =
      all_matches(R"re("rule":\s*"([^"]+)")re", joined_files({"samples"}, ".json"));
  const std::string scenarios =
      joined_files({"tests/scenarios"}, ".toml") + joined_files({"tests/end_to_end"}, ".py");
  Strings unfired;
  for (const Rule* rule : doctor.rules.all()) {
    const bool has_scenario = rule->reads_files() && contains(scenarios, '"' + rule->id + '"');
    if (!sampled.contains(rule->id) && !has_scenario) unfired.push_back(rule->id);
  }
  EXPECT_EQ(join(unfired, " "), "");
}

// The docs write `step.messages`, `.codes`: a name that begins with a dot has the prefix before it.
Names documented_names(const std::string& manual) {
  Names names;
  std::string prefix;
  const Pattern code("`([a-z_.<>-]+)`");
  for (std::string_view rest = manual; const auto groups = code.search(rest);) {
    const std::string name((*groups)[1]);
    if (name[0] != '.' && contains(name, ".")) prefix = name.substr(0, name.find('.'));
    names.insert(name[0] == '.' ? prefix + name : name);
    rest.remove_prefix(static_cast<size_t>((*groups)[0].end() - rest.begin()));
  }
  return names;
}

TEST(Data, EveryFactAndActionIsDocumented) {
  const Texts docs = project_files("docs", ".md");
  const Names documented = documented_names(docs.at("docs/writing-rules.md"));
  Strings missing;
  for (const Probe& probe : all_probes()) {
    const std::string prefix = std::string(probe.prefix) + ".";
    for (const std::string& name : probe.names) {
      const bool is_table_key =
          documented.contains(prefix + "<key>") && has_item(LibraryTable::key_names(), name);
      if (!is_table_key && !documented.contains(prefix + name)) missing.push_back(prefix + name);
    }
  }
  const Knowledge knowledge;
  for (const auto& [name, action] : knowledge.actions().actions) {
    if (!documented.contains(name)) missing.push_back(name);
  }
  EXPECT_EQ(join(missing, " "), "");
}

}  // namespace
}  // namespace linkdoctor
