#include "diagnosis/engine/facts.h"

namespace linkdoctor {

const FactValue& Facts::answer(const FactName& name) {
  static const FactValue absent;
  auto& values = (name.same_for_step() ? shared_.answers : answers_)[name.topic];
  if (!values) values = shared_.probes.ask(name.topic, message_);
  return values->empty() ? absent : (*values)[name.index];
}

const Strings& Facts::step_fields(const FactName& name) {
  const auto [known, is_new] = shared_.fields.try_emplace({name.message_id, name.key});
  if (!is_new) return known->second;
  for (const Diagnostic& message : shared_.step.failure.diagnostics) {
    const std::string_view value = message.id == name.message_id ? message.field(name.key) : "";
    if (!value.empty()) known->second.emplace_back(value);
  }
  return known->second;
}

const Strings& Facts::unfiltered(const FactName& name, const Captures& captures) {
  if (name.source == FactName::Source::step_fields) return step_fields(name);
  if (name.source == FactName::Source::topic) return answer(name).items;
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
  for (const std::string& value : values) {
    if (std::string each = name.filtered(value); !each.empty()) filtered.push_back(std::move(each));
  }
  scratch_ = std::move(filtered);
  return scratch_;
}

const Text* Facts::words(const FactName& name) {
  return name.source == FactName::Source::topic ? answer(name).words.get() : nullptr;
}

}  // namespace linkdoctor
