// Whether something in a source is the symbol that a linker names. Typedefs and macros hide much,
// so the answer may be "perhaps"; but another scope, another overload and another kind are told
// apart.
#pragma once

#include <functional>

#include "parsers/sources/outline.h"
#include "parsers/symbols/symbol.h"

namespace linkdoctor {

enum class Likeness { other, perhaps, same };

// The identifier that a source must contain to declare the symbol. For an operator, "operator".
std::string identifier_of(const Symbol& symbol);
std::string_view identifier_of(const Entity& entity);

class SymbolMatcher {
 public:
  // `is_class` says whether a name is known to be a class's, and so no typedef.
  SymbolMatcher(const Symbol& symbol, std::function<bool(const std::string&)> is_class);

  Likeness compare(const Entity& entity, const Outline& file) const;

  // Whether the entity is the class that the symbol is a member, the vtable or the typeinfo of.
  bool is_its_class(const Entity& entity, const Outline& file) const;

 private:
  Likeness compare_parameters(const Entity& entity) const;
  Likeness compare(const ParameterType& written, const ParameterType& linked) const;

  const Symbol& symbol_;
  std::function<bool(const std::string&)> is_class_;
  std::string name_;
  Strings scope_;
  std::vector<ParameterType> parameters_;
};

}  // namespace linkdoctor
