// A fact is one thing that a rule may ask about an error, such as symbol.imported. Facts come in
// topics. A topic is a struct that a probe fills in, and its `list` function gives each member a
// name and a type. That one function serves twice: on an empty struct it declares the facts, which
// rules and the manual are checked against, and on a filled one it hands the values to the engine.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/named.h"
#include "diagnosis/model/source_place.h"
#include "diagnosis/model/text.h"

namespace linkdoctor {

enum class FactType { flag, number, choice, version, path, place, text, list, message_id, words };
NamedValues<FactType> names_of(FactType);

struct FactDeclaration {
  std::string_view name;
  FactType type = FactType::text;
  Strings choices;
};

// Conditions see every fact as a list of texts: empty if it is absent, "true" for a flag.
struct FactValue {
  Strings items;
  std::shared_ptr<const Text> words;  // For a fact that each language words differently.
};

class FactList {
 public:
  FactList() = default;
  explicit FactList(std::vector<FactDeclaration>& declarations) : declarations_(&declarations) {}

  void flag(std::string_view name, bool value);
  void number(std::string_view name, std::optional<size_t> value);
  void version(std::string_view name, std::string_view value);
  void path(std::string_view name, std::string_view value);
  void place(std::string_view name, const SourcePlace& value);
  void text(std::string_view name, std::string_view value);
  void list(std::string_view name, const Strings& values);
  void message_ids(std::string_view name, const Strings& ids);
  void words(std::string_view name, const std::optional<Text>& value);
  void choice(std::string_view name, std::string_view value,
              std::initializer_list<std::string_view> choices);

  template <NamedEnum Enum>
  void choice(std::string_view name, std::optional<Enum> value) {
    add(name, FactType::choice, value ? name_of(*value) : "");
    if (declarations_ != nullptr) declarations_->back().choices = all_names<Enum>();
  }
  template <NamedEnum Enum>
  void choice(std::string_view name, Enum value) {
    choice(name, std::optional(value));
  }

  std::vector<FactValue> take_values() { return std::move(values_); }

 private:
  FactValue& add(std::string_view name, FactType type, std::string_view value = {});

  std::vector<FactDeclaration>* declarations_ = nullptr;
  std::vector<FactValue> values_;
};

// Conditions are tried cheapest first, so that files are read only for errors that need it.
enum class Cost { message, table, files, sources };

enum class Extent { message, step };  // What one answer holds for.

struct Topic {
  std::string_view name;
  Cost cost = Cost::message;
  Extent extent = Extent::message;
};

struct DeclaredTopic : Topic {
  std::vector<FactDeclaration> facts;
};

// All that rules may name, whether or not this program has a probe for it.
const std::vector<DeclaredTopic>& all_topics();

}  // namespace linkdoctor
