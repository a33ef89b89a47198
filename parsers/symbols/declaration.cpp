// A readable name is "[specifiers] [type] [convention] scope::name<arguments>(parameters) const".
// The scan walks the text outside all brackets. A space starts the name anew, so that whatever is
// in hand at the parameter list, or at the end, is the name, and what came before is its type.
#include "parsers/symbols/declaration.h"

#include "common/strings.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

// The position of the bracket that closes the one at `open`, or the end of the text.
size_t closing(std::string_view text, size_t open) {
  const char left = text[open];
  const char right = left == '<' ? '>' : left == '(' ? ')' : left == '{' ? '}' : '\'';
  int depth = 0;
  for (size_t i = open; i < text.size(); ++i) {
    if (text[i] == left) ++depth;
    if (text[i] == right && --depth == 0) return i;
  }
  return text.size();
}

// Where the name of the operator that begins at `at` ends.
size_t operator_end(std::string_view text, size_t at) {
  size_t end = at + std::string_view("operator").size();
  if (text.substr(end).starts_with("()")) return end + 2;
  if (text.substr(end).starts_with(" ()(")) return end + 3;
  const size_t signs = text.find_first_not_of("+-*/%^&|~!=<>[],", end);
  if (signs == npos) return text.size();
  if (signs == end) return std::min(text.find('(', end), text.size());  // new, or a conversion.
  if (text.substr(signs).starts_with(" <")) return signs + 1;
  // Only GNU puts a space before template arguments: the others write operator<<<int>.
  const bool opens_arguments = signs > end + 1 && text[signs - 1] == '<' && text[signs] != '(';
  return opens_arguments ? signs - 1 : signs;
}

// Besides [abi:cxx11], libc++ tags its functions with its release.
std::string without_abi_tags(std::string_view text) {
  std::string result;
  for (size_t tag = 0; (tag = text.find("[abi:")) != npos;) {
    result += text.substr(0, tag);
    text.remove_prefix(std::min(text.find(']', tag), text.size() - 1) + 1);
  }
  return result.append(text);
}

bool starts_operator(std::string_view rest) {
  return strip_prefix(rest, "operator") && (rest.empty() || !is_word_character(rest[0]));
}

void read_special_prefix(std::string_view& text, Symbol& symbol) {
  for (const std::string_view prefix : {"vtable for ", "VTT for ", "construction vtable for "}) {
    if (strip_prefix(text, prefix)) symbol.kind = SymbolKind::vtable;
  }
  for (const std::string_view prefix : {"typeinfo for ", "typeinfo name for "}) {
    if (strip_prefix(text, prefix)) symbol.kind = SymbolKind::typeinfo;
  }
  for (const std::string_view prefix : {"non-virtual thunk to ", "virtual thunk to "}) {
    if (strip_prefix(text, prefix)) symbol.is_virtual = true;
  }
  for (const std::string_view prefix :
       {"guard variable for ", "TLS init function for ", "TLS wrapper function for ",
        "[thunk]:", " ", "public: ", "protected: ", "private: "}) {
    strip_prefix(text, prefix);
  }
  if (strip_prefix(text, "virtual ")) symbol.is_virtual = true;
  if (strip_prefix(text, "static ")) symbol.is_static_member = true;
}

void read_type(std::string_view before_name, Symbol& symbol) {
  std::string_view type = trim(before_name);
  for (const std::string_view convention :
       {"__cdecl", "__stdcall", "__thiscall", "__fastcall", "__vectorcall", "__clrcall"}) {
    if (strip_suffix(type, convention)) symbol.convention = convention;
  }
  symbol.type = trim(type);
}

void set_name(Strings parts, Symbol& symbol) {
  if (parts.back().starts_with("`vftable") || parts.back().starts_with("`vbtable")) {
    symbol.kind = SymbolKind::vtable;
    if (parts.size() > 1) parts.pop_back();
  }
  symbol.plain = join(parts, "::");
  symbol.base = parts.back();
  parts.pop_back();
  symbol.scope = join(parts, "::");
  if (symbol.kind != SymbolKind::function) return;
  if (!parts.empty() && symbol.base == parts.back()) symbol.kind = SymbolKind::constructor;
  if (symbol.base.starts_with('~') || contains(symbol.base, " destructor'") ||
      contains(symbol.base, " dtor'")) {
    symbol.kind = SymbolKind::destructor;
  }
}

void read_parameters(std::string_view from_open, Symbol& symbol) {
  const size_t close = closing(from_open, 0);
  const std::string_view parameters = trim(from_open.substr(1, close - 1));
  symbol.parameters = parameters == "void" ? "" : parameters;
  const std::string_view after = from_open.substr(std::min(close + 1, from_open.size()));
  symbol.qualifiers = trim(replace_all(after, "__ptr64", ""));
  if (symbol.kind == SymbolKind::unknown) symbol.kind = SymbolKind::function;
}

}  // namespace

void read_declaration(std::string_view original, Symbol& symbol) {
  std::string cleaned = without_abi_tags(original);
  const size_t length = cleaned.size();
  cleaned = replace_all(cleaned, "(anonymous namespace)::", "");
  cleaned = replace_all(cleaned, "`anonymous namespace'::", "");
  symbol.is_file_local = cleaned.size() != length;
  std::string_view text = cleaned;
  read_special_prefix(text, symbol);

  Strings parts(1);
  size_t start = 0;
  size_t at = 0;
  while (at < text.size()) {
    const char c = text[at];
    size_t next = at + 1;
    if (parts.back().empty() && starts_operator(text.substr(at))) {
      next = operator_end(text, at);
      parts.back() = trim(text.substr(at, next - at));
    } else if (parts.back().empty() &&
               starts_with_any(text.substr(at), {"decltype(", "decltype ("})) {
      next = closing(text, text.find('(', at)) + 1;
    } else if (c == '(' && parts.back().empty() && parts.size() == 1) {
      start = next;  // A pointer to a function: the name is inside.
    } else if (c == '(' || c == ')' || c == '[') {
      break;
    } else if (c == '<') {
      const size_t close = closing(text, at);
      symbol.template_arguments = trim(text.substr(next, close - next));
      symbol.is_template = true;
      next = close + 1;
    } else if (c == '`' || c == '{') {
      next = closing(text, at) + 1;
      parts.back() += text.substr(at, next - at);
    } else if (text.substr(at).starts_with("::")) {
      parts.emplace_back();
      ++next;
    } else if (c == ' ' || c == '*' || c == '&') {
      parts.assign(1, "");
      symbol.template_arguments.clear();
      symbol.is_template = false;
      start = next;
    } else {
      parts.back() += c;
    }
    at = std::min(next, text.size());
  }
  symbol.qualified = text.substr(start, at - start);
  read_type(text.substr(0, start), symbol);
  if (text.substr(at).starts_with('(')) read_parameters(text.substr(at), symbol);
  if (symbol.kind == SymbolKind::unknown) symbol.kind = SymbolKind::data;
  set_name(std::move(parts), symbol);
}

}  // namespace linkdoctor
