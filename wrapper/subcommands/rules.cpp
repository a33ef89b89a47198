#include "common/input_error.h"
#include "diagnosis/report/json.h"
#include "diagnosis/report/outline.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/console.h"

namespace linkdoctor {
namespace {

using Rules = std::vector<const Rule*>;

// Wording without an error to fill it from: {library.name} becomes <library.name>.
std::string marked(std::string_view name) {
  strip_prefix(name, "all.");
  return "<" + std::string(name.substr(0, name.find('|'))) + ">";
}

std::string unfilled(const Wording& wording, const Knowledge& knowledge) {
  return inert(fill_template(wording.in(knowledge.language()), marked).value_or(""));
}

std::string cause_of(const Rule& rule) {
  return inert(fill_template(rule.cause, marked).value_or(""));
}

// An action's own wording, with the arguments that the rule gives it.
std::string unfilled(const Action& action, const Knowledge& knowledge) {
  const auto argument = [&](std::string_view name) -> std::optional<std::string> {
    const auto given = action.arguments.find(name == "words" || name == "name" ? "library" : name);
    return given == action.arguments.end() ? marked(name) : fill_template(given->second, marked);
  };
  const Wording& wording = knowledge.actions().actions.at(action.name).text;
  return fill_template(wording.in(knowledge.language()), argument).value_or("");
}

std::string listed(Rules rules, const Knowledge& knowledge) {
  std::stable_sort(rules.begin(), rules.end(),
                   [](const Rule* a, const Rule* b) { return a->cause < b->cause; });
  constexpr size_t column = 36;
  std::string out;
  std::string_view cause;
  for (const Rule* rule : rules) {
    if (rule->cause != cause) out += (out.empty() ? "" : "\n") + cause_of(*rule) + "\n";
    cause = rule->cause;
    const size_t padding = std::max(column, rule->id.size() + 1) - rule->id.size();
    out += "  " + inert(rule->id) + std::string(padding, ' ') + unfilled(rule->summary, knowledge) +
           "\n";
  }
  return out;
}

std::string explained(const Rule& rule, const Knowledge& knowledge) {
  const Phrases& phrases = knowledge.phrases();
  std::string out = inert(rule.id) + ": " + unfilled(rule.summary, knowledge) + "\n\n";
  const auto row = [&](std::string_view label, const std::string& text) {
    out += "  " + phrases.say(label) + ": " + inert(text) + "\n";
  };
  row("label-cause", cause_of(rule) + " (" + phrases.say(name_of(rule.confidence)) + ")");
  row("label-messages", join(rule.messages, ", "));
  for (const Statement& each : rule.evidence) row("label-why", unfilled(each.text, knowledge));
  for (const Statement& each : rule.fixes) {
    const bool is_default = each.text.empty() && each.action;
    const std::string mark = each.when.empty() ? "" : "(" + phrases.say("label-sometimes") + ") ";
    row("label-fix",
        mark + (is_default ? unfilled(*each.action, knowledge) : unfilled(each.text, knowledge)));
  }
  row("label-file", std::string(rule.path) + ":" + std::to_string(rule.line));
  return out;
}

Rules select(const Rules& all, const std::string& name, const Knowledge& knowledge) {
  const Strings ids = knowledge.catalogs().ids_of_code(to_upper(name));
  Rules chosen;
  for (const Rule* rule : all) {
    // A general rule may have its cause's name. It comes first, and the cause's others follow.
    if (rule->id == name) {
      chosen.insert(chosen.begin(), rule);
      continue;
    }
    const bool takes_code = std::any_of(ids.begin(), ids.end(), [&](const std::string& id) {
      return has_item(rule->messages, id);
    });
    if (name.empty() || rule->cause == name || takes_code) chosen.push_back(rule);
  }
  return chosen;
}

std::string as_json(const Rules& rules, const std::string& code, const Knowledge& knowledge) {
  std::vector<Record> records;
  if (const auto known = knowledge.codes().codes.find(code);
      known != knowledge.codes().codes.end()) {
    records.push_back({{"code", code},
                       {"cause", known->second.cause},
                       {"summary", known->second.meaning.in(knowledge.language())}});
  }
  for (const Rule* rule : rules) {
    records.push_back({{"rule", rule->id},
                       {"cause", cause_of(*rule)},
                       {"confidence", name_of(rule->confidence)},
                       {"summary", unfilled(rule->summary, knowledge)},
                       {"file", std::string(rule->path)}});
  }
  return render_json_records("rules", records);
}

}  // namespace

int run_rules(const RulesArguments& arguments, const Options& options) {
  Invocation invocation(options);
  const Knowledge& knowledge = invocation.knowledge;
  const Rules rules = select(invocation.rules.all(), arguments.name, knowledge);
  const std::string code_name = to_upper(arguments.name);
  const auto code = knowledge.codes().codes.find(code_name);
  const bool is_code = code != knowledge.codes().codes.end();
  if (rules.empty() && !is_code) {
    throw InputError("there is no rule, cause or code named '" + inert(arguments.name) +
                     "'; `linkdoctor rules` lists the rules");
  }
  if (options.format == "json") {
    write_output(as_json(rules, code_name, knowledge));
  } else if (is_code) {
    const std::string& advice = code->second.advice.in(knowledge.language());
    write_output(code_name + ": " + inert(code->second.meaning.in(knowledge.language())) + "\n" +
                 (advice.empty() ? "" : inert(advice) + "\n") + (rules.empty() ? "" : "\n") +
                 listed(rules, knowledge));
  } else if (rules.front()->id == arguments.name) {
    write_output(explained(*rules.front(), knowledge) + (rules.size() > 1 ? "\n" : "") +
                 listed({rules.begin() + 1, rules.end()}, knowledge));
  } else {
    write_output(listed(rules, knowledge));
  }
  return 0;
}

}  // namespace linkdoctor
