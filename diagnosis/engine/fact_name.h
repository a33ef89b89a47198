#pragma once

#include <string>

#include "diagnosis/model/fact.h"

namespace linkdoctor {

// A fact as a rule names it: "symbol.plain", "file|name", "step.ignored-option.option".
struct FactName {
  enum class Source { field, topic, step_fields, unknown };

  explicit FactName(std::string_view written);

  const FactDeclaration* declaration() const;  // Null unless it is a topic's.
  bool same_for_step() const;
  Cost cost() const;
  std::string filtered(std::string value) const;

  std::string text;
  Source source = Source::field;  // A field may also be a group that a condition captured.
  size_t topic = 0;
  size_t index = 0;        // Among the topic's facts.
  std::string message_id;  // For step_fields.
  std::string key;
  Strings filters;
};

bool is_filter(std::string_view name);

// What a {placeholder} of a rule's wording stands for.
struct Placeholder {
  enum class Kind { of_first_error, of_all_errors, count, symbol_count };

  explicit Placeholder(std::string_view written);
  bool is_fact() const { return kind == Kind::of_first_error || kind == Kind::of_all_errors; }

  Kind kind;
  FactName fact;
};

}  // namespace linkdoctor
