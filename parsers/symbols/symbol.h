#pragma once

#include <string>
#include <string_view>

#include "common/named.h"

namespace linkdoctor {

enum class SymbolKind { unknown, function, constructor, destructor, data, vtable, typeinfo };
NamedValues<SymbolKind> names_of(SymbolKind);

enum class Mangling { none, itanium, msvc };

// A symbol's name taken apart. The examples are for `int cv::Mat::at<float>(int) const`.
struct Symbol {
  std::string name;       // Readable.
  std::string mangled;    // As in the object, with any __imp_. Empty if the log does not show it.
  std::string qualified;  // cv::Mat::at<float>
  std::string plain;      // cv::Mat::at; for a vtable or typeinfo, the class.
  std::string scope;      // cv::Mat
  std::string base;       // at
  std::string template_arguments;  // float
  std::string parameters;          // int
  std::string qualifiers;          // const
  std::string type;                // int; only MSVC names and templates show it.
  std::string convention;          // __stdcall
  std::string version;             // GLIBC_2.34
  std::string string_abi;          // new, old or libc++, if the name shows one.
  SymbolKind kind = SymbolKind::unknown;
  Mangling mangling = Mangling::none;  // none: a C name.
  bool imported = false;
  bool is_virtual = false;
  bool is_static_member = false;
  bool is_template = false;
  bool is_file_local = false;  // In an anonymous namespace.

  bool is_cxx() const { return mangling != Mangling::none; }
  bool is_of_class() const { return kind == SymbolKind::vtable || kind == SymbolKind::typeinfo; }
  std::string_view root() const;                                                  // cv
  std::string inner_scope() const { return scope.substr(scope.rfind(':') + 1); }  // Mat
};

// Whether the platform puts an underscore before C names, as 32-bit Windows and macOS do.
enum class Underscore { none, leading };

// `text` is a mangled or a readable name, in any tool's style. `mangled` is the decorated name
// where the tool printed both.
Symbol parse_symbol(std::string_view text, std::string_view mangled = {},
                    Underscore underscore = Underscore::none);

std::string_view without_import_prefix(std::string_view mangled);

// Equal for two spellings of one symbol, whichever demangler wrote them.
std::string comparable_name(const Symbol& symbol);

// A type or parameter list without the spacing and abbreviations in which demanglers differ.
std::string comparable_types(std::string_view types);

}  // namespace linkdoctor
