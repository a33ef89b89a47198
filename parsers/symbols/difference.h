#pragma once

#include <optional>

#include "common/named.h"
#include "parsers/symbols/symbol.h"

namespace linkdoctor {

// How a definition differs from the symbol that a link asks for. The most telling come first.
enum class Difference {
  string_abi,
  standard_library,  // libc++ against libstdc++
  compiler,          // MinGW against MSVC
  wchar,
  convention,
  class_key,  // class against struct
  constness,
  defined_in_c,
  defined_in_cxx,
  fortran,
  inline_namespace,  // v1 against v2
  declaration,       // Return type, a variable's type, access or static: MSVC encodes them.
  template_arguments,
  parameters,
  scope,
};

// Nothing if the two are unrelated, or the same.
std::optional<Difference> difference_between(const Symbol& wanted, const Symbol& defined);

NamedValues<Difference> names_of(Difference);

}  // namespace linkdoctor
