// The hard case is the Korean LNK2019, which prints the symbol and the function that uses it with
// nothing between them:
//   cudnnCreatemain 함수에서 참조되는 확인할 수 없는 외부 기호
// If either is a C++ name, its quotes and brackets show the place. Two C names can only be parted
// once the whole log is read. Where nothing tells, the field `fused` says so.
#include "parsers/messages/msvc_names.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t longest_c_name = 256;

// Where "(?f@@YAXXZ)" opens. Markdown may have eaten underscores of __imp_.
size_t find_decorated(std::string_view text) {
  for (size_t open = text.find('('); open != npos; open = text.find('(', open + 1)) {
    std::string_view inside = text.substr(open + 1);
    while (strip_prefix(inside, "_") || strip_prefix(inside, " ")) continue;
    if (strip_prefix(inside, "imp")) strip_prefix(inside, "_");
    if (inside.starts_with('?') && inside.substr(0, inside.find_first_of("()")).find('@') != npos) {
      return open;
    }
  }
  return npos;
}

std::string without_quotes(std::string_view text) {
  text = trim(text);
  for (const char* quote : {"\"", "“", "«"}) {
    while (strip_prefix(text, quote)) continue;
  }
  for (const char* quote : {"\"", "”", "»"}) {
    while (strip_suffix(text, quote)) continue;
  }
  return std::string(trim(text));
}

struct Name {
  std::string readable;
  std::string decorated;
};

// Markdown takes the underscores of __imp_ for emphasis.
std::string with_import_prefix(std::string_view name) {
  if (strip_prefix(name, "**imp**")) return "__imp__" + std::string(name);
  const bool is_damaged =
      strip_prefix(name, "**imp_") || strip_prefix(name, "_imp_") || strip_prefix(name, "imp_");
  return (is_damaged ? "__imp_" : "") + std::string(name);
}

Name read_name(std::string_view printed) {
  const std::string mended = with_import_prefix(printed);
  std::string_view text = mended;
  if (const size_t open = find_decorated(text); open != npos) {
    std::string decorated(text.substr(open + 1, text.find(')', open) - open - 1));
    std::erase(decorated, ' ');
    std::string readable = without_quotes(text.substr(0, open));
    return {readable.empty() ? decorated : readable, decorated};
  }
  if (text.starts_with('?') || text.starts_with("__imp_?")) {
    // LNK4217 turns them round.
    const size_t open = text.find(" (");
    const std::string decorated(text.substr(0, text.find(' ')));
    if (open == npos || !text.ends_with(')')) return {decorated, decorated};
    return {std::string(trim(text.substr(open + 2, text.size() - open - 3))), decorated};
  }
  // extern "C" names in a C++/CLI build, and lines that were cut off.
  if (const size_t quote = text.find("\" ("); quote != npos) text = text.substr(0, quote);
  const std::string_view word = text.substr(0, text.find(' '));
  const bool is_readable =
      text.find_first_of("(:*&") != npos ||
      is_one_of(word, {"class", "struct", "enum", "union", "const", "unsigned", "signed", "long",
                       "short", "int", "char", "void", "bool", "float", "double", "__int64",
                       "wchar_t", "operator"});
  return {without_quotes(is_readable ? text : word), ""};
}

// Where the function starts in a symbol and function printed as one, or npos.
size_t function_start(std::string_view both) {
  const size_t other = both.find_first_of("\", (");
  if (other == npos) return npos;
  const bool bare_first = both[other] == '"' || both[other] == ',' ||
                          both.find_first_of(" (", other + 1) == npos ||
                          both.substr(other).starts_with(" \"");
  if (bare_first && !both.substr(other).starts_with("\" (")) return other;
  return printed_name_size(both);
}

void part_at_punctuation(std::string& symbol, std::string& function) {
  const size_t start = function_start(symbol);
  if (start == npos) return;
  function = symbol.substr(std::min(symbol.find_first_not_of(", \"", start), symbol.size()));
  symbol.resize(start);
}

struct KnownNames {
  std::unordered_set<std::string> symbols;
  std::unordered_set<std::string> functions;
  // For each ending of a fused name, the characters that were seen just before it.
  std::unordered_map<std::string, std::unordered_set<char>> before_ending;
};

size_t start_of_entry_point(std::string_view both) {
  // On x86 every C name starts with an underscore.
  const bool x86 =
      both.starts_with("__imp__") || (both.starts_with('_') && !both.starts_with("__"));
  const std::string_view plain = both.substr(0, both.find_last_not_of("0123456789@") + 1);
  for (const std::string_view entry : {"wWinMain", "WinMain", "DllMain", "SDL_main", "DriverEntry",
                                       "mexFunction", "wmain", "main"}) {
    if (!plain.ends_with(entry) || plain.size() <= entry.size() + 1) continue;
    const size_t start = plain.size() - entry.size();
    // In glfwCreateWindowmain the w is the symbol's.
    if (entry[0] == 'w' && std::string_view("aeo").find(plain[start - 1]) != npos) continue;
    if (plain[start - 1] != '_') return start;
    if (x86) return start - 1;
  }
  return both.find("PyInit_", 1);
}

size_t start_of_function(const std::string& both, const KnownNames& known) {
  for (size_t size = both.size() - 1; size > 0; --size) {
    if (known.symbols.contains(both.substr(0, size))) return size;
  }
  for (size_t start = 1; start < both.size(); ++start) {
    if (known.functions.contains(both.substr(start))) return start;
  }
  // A __stdcall name ends in @ and the size of its arguments.
  const size_t after_size = both.find_first_not_of("0123456789", both.find('@', 1) + 1);
  if (contains(both.substr(1), "@") && after_size != npos) return after_size;
  if (const size_t start = start_of_entry_point(both); start != npos) return start;
  // One function that calls several missing ones gives their lines the same ending.
  for (size_t start = 2; start + 5 <= both.size(); ++start) {
    const auto found = known.before_ending.find(both.substr(start));
    if (found != known.before_ending.end() && found->second.size() > 1) return start;
  }
  return npos;
}

}  // namespace

size_t printed_name_size(std::string_view text) {
  const size_t close = text.find(')', find_decorated(text));
  return close == npos ? npos : close + 1;
}

void tidy_msvc_names(Fields& fields) {
  const auto symbol = fields.find("symbol");
  const auto function = fields.find("function");
  if (function != fields.end()) {
    if (symbol != fields.end() && function->second.empty()) {
      part_at_punctuation(symbol->second, function->second);
    }
    function->second = read_name(function->second).readable;
  }
  if (symbol == fields.end()) return;
  Name name = read_name(symbol->second);
  symbol->second = std::move(name.readable);
  if (!name.decorated.empty()) fields.insert_or_assign("mangled", std::move(name.decorated));
}

void part_fused_names(std::vector<Failure>& failures) {
  std::vector<Fields*> fused;
  std::vector<const Diagnostic*> others;
  for (Failure& failure : failures) {
    for (Diagnostic& diagnostic : failure.diagnostics) {
      const auto function = diagnostic.fields.find("function");
      if (function == diagnostic.fields.end() || !function->second.empty()) {
        others.push_back(&diagnostic);
        continue;
      }
      diagnostic.fields.erase(function);
      const size_t size = diagnostic.field("symbol").size();
      if (size > 1 && size < longest_c_name && diagnostic.field("mangled").empty()) {
        fused.push_back(&diagnostic.fields);
      }
    }
  }
  if (fused.empty()) return;

  KnownNames known;
  for (const Diagnostic* diagnostic : others) {
    known.symbols.emplace(diagnostic->field("symbol"));
    known.functions.emplace(diagnostic->field("function"));
  }
  constexpr size_t most_compared = 2000;
  for (size_t i = 0; i < std::min(fused.size(), most_compared); ++i) {
    const std::string& both = fused[i]->at("symbol");
    for (size_t start = 2; start < both.size(); ++start) {
      known.before_ending[both.substr(start)].insert(both[start - 1]);
    }
  }
  for (Fields* fields : fused) {
    std::string& both = fields->at("symbol");
    const size_t start = start_of_function(both, known);
    if (start == npos || is_continuation_byte(both[start])) {
      (*fields)["fused"] = "yes";
      continue;
    }
    (*fields)["function"] = both.substr(start);
    both.resize(start);
  }
}

}  // namespace linkdoctor
