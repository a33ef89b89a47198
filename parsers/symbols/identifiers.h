// A library may have a hundred thousand symbols, too many to demangle. Every mangling keeps the
// identifiers as they were written, so those alone pick out the few that are worth a closer look.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

#include "parsers/symbols/symbol.h"

namespace linkdoctor {

// An identifier without what C and Fortran compilers add: case, outer underscores, a module.
std::string name_key(std::string_view identifier);

// The identifier that any relative of the symbol has: its own name, or its class's for an operator.
std::string key_of(const Symbol& symbol);

// Passes each mangled name that may be a relative of an added symbol, and some that are not.
class NameFilter {
 public:
  void add(const Symbol& symbol);
  bool matches(std::string_view mangled) const;

 private:
  bool has(std::string_view identifier) const;

  std::unordered_set<std::string> keys_;
  bool wants_operators_ = false;  // Or constructors, which MSVC mangles alike.
  bool wants_free_operators_ = false;
  bool wants_abbreviated_ = false;  // int and std::ostream are single letters in a mangled name.
};

}  // namespace linkdoctor
