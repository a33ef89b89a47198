#include "diagnosis/engine/fact_name.h"

#include "common/paths.h"
#include "diagnosis/engine/probes.h"
#include "parsers/symbols/symbol.h"

namespace linkdoctor {
namespace {

std::string apply_filter(std::string_view filter, const std::string& text) {
  if (filter == "name") return std::string(file_name(text));
  if (filter == "stem") return std::string(file_stem(text));
  if (filter == "directory") return std::string(directory_of(text));
  if (filter == "library") return library_name(text);
  if (filter == "archive") return std::string(without_member(text));
  if (filter == "upper") return to_upper(text);
  if (filter == "lower") return to_lower(text);
  if (filter == "demangled") return parse_symbol(text).name;
  std::string digits(first_digits(text));
  if (filter == "dotted" && digits.size() > 1) digits.insert(digits.size() - 1, ".");
  return digits;
}

}  // namespace

size_t index_of_topic(std::string_view name) {
  const auto& topics = all_topics();
  const auto is_it = [&](const Topic& topic) { return topic.name == name; };
  return static_cast<size_t>(std::find_if(topics.begin(), topics.end(), is_it) - topics.begin());
}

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
  topic = parts.size() == 2 ? index_of_topic(parts[0]) : all_topics().size();
  for (size_t i = 0; topic < all_topics().size() && i < all_topics()[topic].facts.size(); ++i) {
    if (all_topics()[topic].facts[i].name != key) continue;
    source = Source::topic;
    index = i;
  }
}

const FactDeclaration* FactName::declaration() const {
  return source == Source::topic ? &all_topics()[topic].facts[index] : nullptr;
}

bool FactName::same_for_step() const {
  return source == Source::step_fields ||
         (source == Source::topic && all_topics()[topic].extent == Extent::step);
}

Cost FactName::cost() const {
  return source == Source::topic ? all_topics()[topic].cost : Cost::message;
}

std::string FactName::filtered(std::string value) const {
  for (const std::string& filter : filters) value = apply_filter(filter, value);
  return value;
}

Placeholder::Placeholder(std::string_view written)
    : kind(strip_prefix(written, "all.") ? Kind::of_all_errors : Kind::of_first_error),
      fact(written) {
  if (written == "count") kind = Kind::count;
  if (written == "symbol_count") kind = Kind::symbol_count;
}

}  // namespace linkdoctor
