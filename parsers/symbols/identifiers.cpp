#include "parsers/symbols/identifiers.h"

#include "common/strings.h"
#include "parsers/symbols/demangle.h"

namespace linkdoctor {

std::string name_key(std::string_view identifier) {
  if (const size_t module = identifier.find("_MOD_"); module != std::string_view::npos) {
    identifier.remove_prefix(module + 5);
  }
  while (strip_prefix(identifier, "_") || strip_suffix(identifier, "_")) {
  }
  return to_lower(identifier);
}

std::string key_of(const Symbol& symbol) {
  const bool is_named = std::all_of(symbol.base.begin(), symbol.base.end(), is_word_character);
  if (is_named || !symbol.is_cxx()) return name_key(symbol.base);
  return name_key(symbol.inner_scope());
}

void NameFilter::add(const Symbol& symbol) {
  wants_operators_ |= symbol.base.starts_with("operator") || symbol.kind == SymbolKind::constructor;
  std::string key = key_of(symbol);
  const bool is_named = std::all_of(symbol.base.begin(), symbol.base.end(), is_word_character);
  wants_abbreviated_ |=
      (symbol.kind == SymbolKind::typeinfo && (symbol.scope.empty() || symbol.root() == "std")) ||
      (symbol.root() == "std" && (!is_named || symbol.kind != SymbolKind::function));
  if (key.empty()) {
    wants_free_operators_ = true;
  } else {
    keys_.insert(std::move(key));
  }
}

bool NameFilter::has(std::string_view identifier) const {
  return keys_.contains(name_key(identifier));
}

bool NameFilter::matches(std::string_view mangled) const {
  std::string_view rest = without_import_prefix(mangled);
  if (mangling_of(rest) == Mangling::itanium) {
    if (rest.starts_with("__")) rest.remove_prefix(1);
    if (wants_free_operators_ && rest[2] >= 'a' && rest[2] <= 'z') return true;
    if (wants_abbreviated_ &&
        starts_with_any(rest, {"_ZTI", "_ZTS", "_ZTVS", "_ZTTS", "_ZNS", "_ZNKS", "_ZSt"}))
      return true;
    // Each identifier follows its length. Other numbers look the same, so every one is tried.
    for (size_t start = 0; start < rest.size(); ++start) {
      size_t length = 0;
      size_t end = start;
      for (; end < rest.size() && is_digit(rest[end]) && length < rest.size(); ++end) {
        length = length * 10 + static_cast<size_t>(rest[end] - '0');
      }
      if (length > 0 && length <= rest.size() - end && has(rest.substr(end, length))) return true;
    }
    return false;
  }
  // An operator template's arguments stand between it and its scope.
  if (rest.starts_with("??$?")) return wants_operators_;
  if (strip_prefix(rest, "??") && !strip_prefix(rest, "$")) {
    if (wants_free_operators_) return true;
    strip_prefix(rest, "_");
    rest.remove_prefix(std::min<size_t>(1, rest.size()));  // The code of an operator or a table.
  }
  while (strip_prefix(rest, "?") || strip_prefix(rest, "$") || strip_prefix(rest, "@")) {
  }
  return has(rest.substr(0, rest.find('@')));
}

}  // namespace linkdoctor
