// Names why a definition that looks right does not satisfy a reference. Most tests take one thing
// out of both signatures, and see whether they have become equal: without const, say(char*) and
// say(char const*) are the same. The narrow causes are tried first, since most of them are also a
// difference of parameters or of scope.
#include "parsers/symbols/difference.h"

#include "common/pattern.h"
#include "common/strings.h"
#include "parsers/symbols/identifiers.h"

namespace linkdoctor {
namespace {

using Rewrite = std::string (*)(std::string);

std::string signature(const Symbol& symbol) {
  return symbol.qualified + "(" + symbol.parameters + ")" + symbol.qualifiers;
}

std::string without_library_namespaces(std::string text) {
  for (const std::string_view name : {"__cxx11::", "__1::", "__ndk1::", "__fs::"}) {
    text = replace_all(text, name, "");
  }
  return text;
}

// With /Zc:wchar_t-, MSVC's wchar_t is a typedef of unsigned short.
std::string without_wchar(std::string text) {
  static const Pattern wide(R"(\bwchar_t\b)");
  return wide.replace_all(std::move(text), "unsigned short");
}

std::string without_class_keys(std::string text) {
  static const Pattern keys(R"(\b(?:class|struct|union|enum) )");
  return keys.replace_all(std::move(text), "");
}

std::string without_const(std::string text) {
  static const Pattern qualifiers(R"(\b(?:const|volatile)\b)");
  return qualifiers.replace_all(std::move(text), "");
}

std::string without_version_namespaces(std::string text) {
  static const Pattern versioned(R"(::(?:[a-z]+\d*_)?_?(?:v|V|lts_)?\d\w*::)");
  return versioned.replace_all(std::move(text), "::");
}

// Whether the two differ, and only in what `rewrite` takes away.
bool differ_only_by(Rewrite rewrite, const std::string& a, const std::string& b) {
  return comparable_types(a) != comparable_types(b) &&
         comparable_types(rewrite(a)) == comparable_types(rewrite(b));
}

// One is a C name: the other is C or Fortran with another decoration, or C++.
std::optional<Difference> linkage_difference(const Symbol& wanted, const Symbol& defined) {
  const Symbol& maybe_cxx = wanted.is_cxx() ? wanted : defined;
  const bool is_function = maybe_cxx.kind == SymbolKind::function;
  const bool is_global = maybe_cxx.kind == SymbolKind::data && maybe_cxx.scope.empty();
  if (maybe_cxx.is_cxx() &&
      (maybe_cxx.is_template || !maybe_cxx.qualifiers.empty() || (!is_function && !is_global))) {
    return std::nullopt;
  }
  if (wanted.base != defined.base) {
    const auto is_fortran = [](const Symbol& symbol) {
      return !symbol.is_cxx() && (symbol.base.ends_with('_') || contains(symbol.base, "_MOD_"));
    };
    const bool same_name = name_key(wanted.base) == name_key(defined.base);
    if (same_name && (is_fortran(wanted) || is_fortran(defined))) return Difference::fortran;
    return std::nullopt;
  }
  if (wanted.is_cxx()) return Difference::defined_in_c;
  if (defined.is_cxx()) return Difference::defined_in_cxx;
  const bool same_decoration =
      without_import_prefix(wanted.mangled) == without_import_prefix(defined.mangled);
  const bool has_convention = !wanted.convention.empty() || !defined.convention.empty();
  return has_convention && !same_decoration ? std::optional(Difference::convention) : std::nullopt;
}

std::optional<Difference> abi_difference(const Symbol& wanted, const Symbol& defined) {
  if (wanted.string_abi == defined.string_abi) return std::nullopt;
  const auto neutral = [](const Symbol& symbol) {
    return comparable_types(without_library_namespaces(signature(symbol)));
  };
  if (neutral(wanted) != neutral(defined)) return std::nullopt;
  const bool is_libcxx = wanted.string_abi == "libc++" || defined.string_abi == "libc++";
  return is_libcxx ? Difference::standard_library : Difference::string_abi;
}

std::optional<Difference> signature_difference(const Symbol& wanted, const Symbol& defined) {
  const std::string a = wanted.type + " " + signature(wanted);
  const std::string b = defined.type + " " + signature(defined);
  if (wanted.mangling == Mangling::msvc) {
    if (differ_only_by(without_wchar, a, b)) return Difference::wchar;
    if (differ_only_by(without_class_keys, a, b)) return Difference::class_key;
  }
  if (differ_only_by(without_const, a, b)) return Difference::constness;
  if (differ_only_by(without_version_namespaces, a, b)) return Difference::inline_namespace;
  if (wanted.plain != defined.plain) {
    const bool same = comparable_types(wanted.parameters) == comparable_types(defined.parameters);
    return same ? std::optional(Difference::scope) : std::nullopt;
  }
  if (comparable_types(wanted.qualified) != comparable_types(defined.qualified)) {
    return Difference::template_arguments;
  }
  if (comparable_name(wanted) != comparable_name(defined)) return Difference::parameters;
  if (wanted.convention != defined.convention) return Difference::convention;
  const bool same = comparable_types(wanted.name) == comparable_types(defined.name);
  return same || wanted.mangling != Mangling::msvc ? std::nullopt
                                                   : std::optional(Difference::declaration);
}

}  // namespace

std::optional<Difference> difference_between(const Symbol& wanted, const Symbol& defined) {
  if (!wanted.is_cxx() || !defined.is_cxx()) return linkage_difference(wanted, defined);
  if (wanted.base != defined.base || wanted.kind != defined.kind) return std::nullopt;
  if (wanted.mangling != defined.mangling) {
    return wanted.plain == defined.plain ? std::optional(Difference::compiler) : std::nullopt;
  }
  if (const auto difference = abi_difference(wanted, defined)) return difference;
  return signature_difference(wanted, defined);
}

NamedValues<Difference> names_of(Difference) {
  using enum Difference;
  static constexpr Named<Difference> names[] = {{string_abi, "string-abi"},
                                                {standard_library, "standard-library"},
                                                {compiler, "compiler"},
                                                {wchar, "wchar_t"},
                                                {convention, "convention"},
                                                {class_key, "class-key"},
                                                {constness, "const"},
                                                {defined_in_c, "defined-in-c"},
                                                {defined_in_cxx, "defined-in-c++"},
                                                {fortran, "fortran"},
                                                {inline_namespace, "inline-namespace"},
                                                {declaration, "declaration"},
                                                {template_arguments, "template-arguments"},
                                                {parameters, "parameters"},
                                                {scope, "scope"}};
  return names;
}

}  // namespace linkdoctor
