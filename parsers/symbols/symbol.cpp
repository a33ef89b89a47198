// A name comes in one of three kinds, and its shape says which:
//   geo::area(int)                       readable, as most linkers print it
//   _ZN3geo4areaEi, ?area@geo@@YAHH@Z    mangled
//   area, _area@4                        a C name, perhaps decorated
// A mangled name is demangled and then read as a readable one, so there is only one parser of C++
// names. If it cannot be demangled, a readable form is guessed from its identifiers.
#include "parsers/symbols/symbol.h"

#include "common/strings.h"
#include "parsers/symbols/declaration.h"
#include "parsers/symbols/demangle.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

// Splits off "@GLIBC_2.34" and "@@LIB_1", but not the "@12" of __stdcall.
std::string_view take_version(std::string_view& text) {
  const size_t at = text.find('@', 1);
  if (at == npos || contains(text, "?")) return {};
  const std::string_view version =
      text.substr(std::min(text.find_first_not_of('@', at), text.size()));
  if (version.empty() || to_number(version)) return {};
  text = text.substr(0, at);
  return version;
}

// On Windows: _f@8 is __stdcall, @f@8 is __fastcall, and f@@8 is __vectorcall.
void read_c_name(std::string_view name, Underscore underscore, Symbol& symbol) {
  const size_t at = name.find('@', 1);
  if (at != npos) {
    symbol.convention = name.starts_with('@')  ? "__fastcall"
                        : contains(name, "@@") ? "__vectorcall"
                                               : "__stdcall";
    name = name.substr(0, at);
  }
  const bool has_underscore =
      at == npos ? underscore == Underscore::leading : symbol.convention == "__stdcall";
  if (!strip_prefix(name, "@") && has_underscore) strip_prefix(name, "_");
  symbol.name = symbol.qualified = symbol.plain = symbol.base = name;
}

// "?name@inner@outer@@…" and "??$name@Uargument@…", for a name that could not be demangled.
std::string guess_msvc_declaration(std::string_view name) {
  const bool is_template = strip_prefix(name, "??$");
  const bool is_constructor = strip_prefix(name, "??0");
  const bool is_destructor = strip_prefix(name, "??1");
  strip_prefix(name, "?");
  Strings parts = split(name.substr(0, name.find("@@")), '@');
  if (parts.empty()) return std::string(name);
  if (is_template) {
    const std::string first = parts.size() > 1 ? parts[1] : "";
    return parts[0] + "<" + first.substr(first.size() > 1 ? 1 : 0) + ">()";
  }
  if (is_constructor || is_destructor) {
    parts.insert(parts.begin(), (is_destructor ? "~" : "") + parts[0]);
  }
  std::reverse(parts.begin(), parts.end());
  return join(parts, "::") + (name.ends_with('Z') ? "()" : "");
}

// The identifiers at the front of "_ZN2at6Tensor…", for a name that a paste cut short.
std::string guess_itanium_declaration(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_of("123456789"), name.size()));
  Strings parts;
  while (!name.empty() && is_digit(name[0])) {
    const size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    const auto length = static_cast<size_t>(to_number(name.substr(0, digits)).value_or(0));
    parts.emplace_back(name.substr(digits, length));
    name.remove_prefix(digits + parts.back().size());
  }
  return join(parts, "::") + "()";
}

void read_mangled_name(std::string_view name, Symbol& symbol) {
  symbol.mangling = mangling_of(name);
  const std::optional<std::string> readable = demangle(name);
  symbol.name = readable.value_or(std::string(name));
  read_declaration(readable                            ? *readable
                   : symbol.mangling == Mangling::msvc ? guess_msvc_declaration(name)
                                                       : guess_itanium_declaration(name),
                   symbol);
}

// Markdown takes <gpu> for a tag and drops it. The decorated name still has it.
void restore_template_arguments(std::string_view mangled, Symbol& symbol) {
  if (symbol.is_template || !starts_with_any(mangled, {"??$", "??0?$", "??1?$"})) return;
  Symbol whole;
  read_mangled_name(mangled, whole);
  if (whole.plain == symbol.plain) symbol.name = whole.name;
  symbol.template_arguments = whole.template_arguments;
  symbol.is_template = true;
}

void read_readable_name(std::string_view text, std::string_view mangled, Symbol& symbol) {
  symbol.name = text;
  // nvcc prints "vector<int> ::begin".
  read_declaration(contains(text, "> ::") ? replace_all(text, "> ::", ">::") : symbol.name, symbol);
  const bool looks_msvc = !symbol.convention.empty() || contains(text, "`v") ||
                          (symbol.kind == SymbolKind::data && !symbol.type.empty());
  symbol.mangling = mangled.starts_with('?') || looks_msvc ? Mangling::msvc : Mangling::itanium;
  restore_template_arguments(mangled, symbol);
}

// libstdc++'s new ABI moved only string, list and a few others into std::__cxx11. A name without
// such a type shows neither ABI.
std::string string_abi_of(const Symbol& symbol) {
  const std::string& name = symbol.name;
  if (symbol.mangling != Mangling::itanium) return "";
  if (contains(name, "std::__1::") || contains(name, "std::__ndk1::")) return "libc++";
  if (contains(name, "__cxx11") || contains(name, "abi:cxx11") || contains(name, "B5cxx11"))
    return "new";
  const bool is_old = contains(name, "std::basic_string<") || contains(name, "std::list<") ||
                      contains(replace_all(name, "std::string_view", ""), "std::string");
  return is_old ? "old" : "";
}

}  // namespace

std::string_view Symbol::root() const {
  return std::string_view(plain).substr(0, plain.find("::"));
}

std::string_view without_import_prefix(std::string_view mangled) {
  // MinGW prints the 32-bit "__imp__f" without its first underscore.
  if (!strip_prefix(mangled, "__imp_") && mangled.starts_with("_imp__")) mangled.remove_prefix(5);
  return mangled;
}

Symbol parse_symbol(std::string_view text, std::string_view mangled, Underscore underscore) {
  Symbol symbol;
  text = trim(text);
  symbol.imported = strip_prefix(text, "__declspec(dllimport) ");
  symbol.version = take_version(text);
  if (text.starts_with("_imp__")) underscore = Underscore::leading;
  const std::string_view bare = without_import_prefix(text);
  const std::string_view bare_mangled = without_import_prefix(mangled);
  const bool is_readable = !bare.starts_with('?') && bare.find_first_of(" (:<[") != npos;
  if (!mangled.empty() || is_readable) {
    symbol.mangled = mangled;
  } else {
    symbol.mangled = (symbol.imported ? "__imp_" : "") + std::string(text);
  }
  symbol.imported |= bare.size() != text.size() || bare_mangled.size() != mangled.size();

  if (is_readable) {
    read_readable_name(bare, bare_mangled, symbol);
  } else if (mangling_of(bare) != Mangling::none) {
    read_mangled_name(bare, symbol);
  } else {
    read_c_name(bare, underscore, symbol);
  }
  symbol.string_abi = string_abi_of(symbol);
  return symbol;
}

std::string comparable_types(std::string_view types) {
  std::string text = replace_all(replace_all(types, "__ptr64", ""), " ", "");
  if (!contains(text, "std::")) return text;
  text = replace_all(text, "std::basic_string<char,std::char_traits<char>,std::allocator<char>>",
                     "std::string");
  text = replace_all(text, "std::basic_ostream<char,std::char_traits<char>>", "std::ostream");
  text = replace_all(text, "std::basic_istream<char,std::char_traits<char>>", "std::istream");
  return replace_all(text, "std::nullptr_t", "decltype(nullptr)");
}

std::string comparable_name(const Symbol& symbol) {
  if (!symbol.is_cxx()) return symbol.plain;
  return std::to_string(static_cast<int>(symbol.kind)) +
         comparable_types(symbol.qualified + "(" + symbol.parameters + ")" + symbol.qualifiers) +
         (contains(symbol.name, "[abi:cxx11]") ? "[abi:cxx11]" : "");
}

NamedValues<SymbolKind> names_of(SymbolKind) {
  using enum SymbolKind;
  static constexpr Named<SymbolKind> names[] = {
      {function, "function"}, {constructor, "constructor"}, {destructor, "destructor"},
      {data, "data"},         {vtable, "vtable"},           {typeinfo, "typeinfo"}};
  return names;
}

}  // namespace linkdoctor
