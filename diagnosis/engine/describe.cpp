#include "diagnosis/engine/describe.h"

#include <unordered_set>

#include "common/paths.h"
#include "common/pattern.h"
#include "diagnosis/engine/snippets.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

constexpr size_t most_fixes = 3;

// Nobody knows a driver's temporary objects, so they go by the name of their source.
struct TemporaryObjects {
  explicit TemporaryObjects(const Step& step) {
    static const Pattern with_source(R"(([\w.-]+\.o):([^:()]+):)");
    for (const Diagnostic& message : step.failure().diagnostics) {
      add(message.field("origin"), message.field("source"));
      if (!is_temporary_object(message.field("object"))) continue;
      if (const auto match = with_source.search(message.text)) add((*match)[1], (*match)[2]);
    }
  }

  void add(std::string_view object, std::string_view source) {
    if (is_temporary_object(object) && is_source_file(source) && !is_temporary_object(source))
      sources.try_emplace(file_name(object), file_name(source));
  }

  std::map<std::string_view, std::string_view> sources;
};

std::string_view familiar_name(std::string_view name, Step& step) {
  if (!name.ends_with(".o") || !is_temporary_object(name)) return name;
  const auto& sources = step.memo<TemporaryObjects>().sources;
  const auto found = sources.find(file_name(name));
  return found == sources.end() ? name : found->second;
}

void count_messages(const std::vector<Member>& members, Finding& finding,
                    std::unordered_set<std::string>& seen) {
  for (const auto& [step, message] : members) {
    ++(message->role == Role::warning ? finding.warning_count : finding.error_count);
    finding.lines.push_back(message->line);
    if (!message->code.empty()) add_once(finding.codes, message->code);
    const std::string_view origin =
        familiar_name(file_name(without_member(message->field("origin"))), *step);
    if (!origin.empty() && origin != "LINK" && seen.insert("\n" + std::string(origin)).second) {
      finding.origins.emplace_back(origin);
    }
    const Symbol* symbol = step->symbol(*message);
    if (symbol != nullptr && seen.insert(symbol->name).second) {
      finding.symbols.push_back({symbol->name, symbol->mangled});
    }
  }
}

// Fills a rule's templates from the first of its errors.
class Writer {
 public:
  Writer(const Group& group, const Finding& finding)
      : group_(group),
        finding_(finding),
        step_(*group.members.front().step),
        facts_(step_, *group.members.front().message) {
    all_hold(group.rule->when, facts_, captures_);
  }

  std::optional<std::string> text(const Wording& wording) {
    return fill(wording.in(step_.knowledge().language()));
  }

  std::optional<std::string> fill(std::string_view text, bool for_shell = false) {
    return fill_template(text, [&](std::string_view name) { return value(name, for_shell); });
  }

  bool applies(const Statement& statement) { return all_hold(statement.when, facts_, captures_); }

  std::optional<Fix> fix(const Statement& statement) {
    const std::optional<std::string> wording =
        applies(statement) ? text(statement.text) : std::nullopt;
    if (!wording) return std::nullopt;
    if (!statement.action) return Fix{*wording};
    Action action = *statement.action;
    for (auto& [name, argument] : action.arguments) {
      std::optional<std::string> filled = fill(argument, action.name == "shell");
      if (!filled) return std::nullopt;
      argument = std::move(*filled);
    }
    return write_action(action, *wording, step_);
  }

 private:
  std::optional<std::string> value(std::string_view name, bool for_shell) {
    if (name == "count") return std::to_string(finding_.error_count + finding_.warning_count);
    if (name == "symbol_count") return std::to_string(finding_.symbols.size());
    const bool over_all = strip_prefix(name, "all.");
    Strings values = distinct(FactName(name), over_all);
    for (std::string& each : values) each = std::string(familiar_name(each, step_));
    if (values.empty()) return std::nullopt;
    if (!for_shell) return step_.knowledge().phrases().list(values, values.size());
    return quote_words(values,
                       step_.platform() == Platform::msvc ? Quoting::windows : Quoting::posix);
  }

  Strings distinct(const FactName& fact, bool over_all) {
    Strings values;
    std::unordered_set<std::string> seen;
    const auto add = [&](const Strings& more) {
      for (const std::string& each : more) {
        if (seen.insert(each).second) values.push_back(each);
      }
    };
    add(facts_.get(fact, captures_));
    for (size_t i = 1; over_all && !fact.same_for_step() && i < group_.members.size(); ++i) {
      Facts facts(*group_.members[i].step, *group_.members[i].message);
      Captures captures;
      if (fact.source == FactName::Source::field) all_hold(group_.rule->when, facts, captures);
      add(facts.get(fact, captures));
    }
    return values;
  }

  const Group& group_;
  const Finding& finding_;
  Step& step_;
  Facts facts_;
  Captures captures_;
};

void write_rule(const Group& group, Finding& finding) {
  const Rule& rule = *group.rule;
  Writer writer(group, finding);
  finding.rule = rule.id;
  finding.cause = writer.fill(rule.cause).value_or("unknown");
  finding.confidence = rule.confidence;
  finding.priority = rule.priority;
  // A translation of the user's may ask for a fact that the English does not.
  finding.summary = writer.text(rule.summary).value_or("");
  if (finding.summary.empty())
    finding.summary = writer.fill(rule.summary.in("en")).value_or(rule.id);
  for (const Statement& statement : rule.evidence) {
    if (!writer.applies(statement)) continue;
    if (auto text = writer.text(statement.text)) finding.evidence.push_back(std::move(*text));
  }
  for (const Statement& statement : rule.fixes) {
    if (finding.fixes.size() == most_fixes) break;
    if (auto fix = writer.fix(statement)) finding.fixes.push_back(std::move(*fix));
  }
}

void write_unknown(const Member& first, Finding& finding) {
  const Knowledge& knowledge = first.step->knowledge();
  finding.rule = finding.cause = "unknown";
  finding.summary = knowledge.phrases().say("unknown");
  if (first.message->code.empty()) return;
  const auto code = knowledge.codes().codes.find(first.message->code);
  if (code != knowledge.codes().codes.end()) {
    finding.evidence.push_back(code->first + ": " + code->second.meaning.in(knowledge.language()));
  }
}

}  // namespace

Finding describe(const Group& group) {
  Finding finding;
  std::unordered_set<std::string> seen;
  count_messages(group.members, finding, seen);
  count_messages(group.explained, finding, seen);
  std::sort(finding.lines.begin(), finding.lines.end());
  const Member& first = group.members.front();
  finding.message = first.message->text;
  std::tie(finding.source, finding.source_line) = user_source(*first.step, *first.message);
  finding.source_path = first.step->path_of_source(finding.source);
  if (group.rule != nullptr) {
    write_rule(group, finding);
  } else {
    write_unknown(first, finding);
  }
  return finding;
}

}  // namespace linkdoctor
