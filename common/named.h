// Enums whose values have names in rule files and reports. Each has a function `names_of(Enum)`,
// beside it, that lists them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "common/strings.h"

namespace linkdoctor {

template <typename Enum>
struct Named {
  Enum value;
  std::string_view name;
};

template <typename Enum>
using NamedValues = std::span<const Named<Enum>>;

template <typename Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { names_of(value); };

// Empty for a value that has no name, such as `none`.
template <NamedEnum Enum>
std::string_view name_of(Enum value) {
  for (const Named<Enum>& each : names_of(value)) {
    if (each.value == value) return each.name;
  }
  return {};
}

template <NamedEnum Enum>
std::optional<Enum> value_named(std::string_view name) {
  for (const Named<Enum>& each : names_of(Enum())) {
    if (each.name == name) return each.value;
  }
  return std::nullopt;
}

template <NamedEnum Enum>
Strings all_names() {
  Strings names;
  for (const Named<Enum>& each : names_of(Enum())) names.emplace_back(each.name);
  return names;
}

template <NamedEnum Enum>
bool is_one_of(Enum value, std::initializer_list<Enum> choices) {
  return std::find(choices.begin(), choices.end(), value) != choices.end();
}

}  // namespace linkdoctor
