#include "diagnosis/engine/facts.h"

#include "common/paths.h"

namespace linkdoctor {
namespace {

struct StepAnswers {
  explicit StepAnswers(const Step&) : by_probe(all_probes().size()) {}
  std::vector<std::optional<Answers>> by_probe;
  std::map<std::pair<std::string, std::string>, Strings> fields;
};

// The first run of digits: 86 for "sm_86a".
std::string digits_of(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  return std::string(text.substr(0, text.find_first_not_of("0123456789")));
}

std::string apply_filter(std::string_view filter, const std::string& text) {
  if (filter == "name") return std::string(file_name(text));
  if (filter == "stem") return std::string(file_stem(text));
  if (filter == "directory") return std::string(directory_of(text));
  if (filter == "library") return library_name(text);
  if (filter == "archive") return std::string(without_member(text));
  if (filter == "upper") return to_upper(text);
  if (filter == "lower") return to_lower(text);
  if (filter == "demangled") return parse_symbol(text).name;
  std::string digits = digits_of(text);
  if (filter == "dotted" && digits.size() > 1) digits.insert(digits.size() - 1, ".");
  return digits;
}

const Strings& step_fields(Step& step, const FactName& name) {
  const auto [known, is_new] =
      step.memo<StepAnswers>().fields.try_emplace({name.message_id, name.key});
  if (!is_new) return known->second;
  for (const Diagnostic& message : step.failure().diagnostics) {
    const std::string_view value = message.id == name.message_id ? message.field(name.key) : "";
    if (!value.empty()) known->second.emplace_back(value);
  }
  return known->second;
}

}  // namespace

bool is_filter(std::string_view name) {
  return is_one_of(name, {"name", "stem", "directory", "library", "archive", "upper", "lower",
                          "demangled", "digits", "dotted"});
}

FactName::FactName(std::string_view written) : text(written) {
  const size_t bar = std::min(written.find('|'), written.size());
  filters = split(written.substr(bar), '|');
  const Strings parts = split(written.substr(0, bar), '.');
  if (!parts.empty()) key = parts.back();
  if (parts.size() == 1) return;
  source = Source::unknown;
  if (parts.size() == 3 && parts[0] == "step") {
    source = Source::step_fields;
    message_id = parts[1];
  }
  for (size_t i = 0; parts.size() == 2 && i < all_probes().size(); ++i) {
    if (all_probes()[i].prefix != parts[0] || !has_item(all_probes()[i].names, key)) continue;
    source = Source::probe;
    probe = i;
  }
}

bool FactName::same_for_step() const {
  return source == Source::step_fields ||
         (source == Source::probe && all_probes()[probe].same_for_step);
}

Cost FactName::cost() const {
  return source == Source::probe ? all_probes()[probe].cost : Cost::message;
}

Facts::Facts(Step& step, const Diagnostic& message)
    : step_(step), message_(message), answers_(all_probes().size()) {}

const Strings& Facts::unfiltered(const FactName& name, const Captures& captures) {
  if (name.source == FactName::Source::step_fields) return step_fields(step_, name);
  if (name.source == FactName::Source::probe) {
    const Probe& probe = all_probes()[name.probe];
    std::optional<Answers>& answers =
        (probe.same_for_step ? step_.memo<StepAnswers>().by_probe : answers_)[name.probe];
    if (!answers) probe.answer(step_, message_, answers.emplace());
    return answers->get(name.key);
  }
  const auto captured = captures.find(name.key);
  const std::string_view value =
      captured != captures.end() ? captured->second : message_.field(name.key);
  scratch_.clear();
  if (name.source == FactName::Source::field && !value.empty()) scratch_.emplace_back(value);
  return scratch_;
}

const Strings& Facts::get(const FactName& name, const Captures& captures) {
  const Strings& values = unfiltered(name, captures);
  if (name.filters.empty()) return values;
  Strings filtered;
  for (std::string value : values) {
    for (const std::string& filter : name.filters) value = apply_filter(filter, value);
    if (!value.empty()) filtered.push_back(std::move(value));
  }
  scratch_ = std::move(filtered);
  return scratch_;
}

}  // namespace linkdoctor
