#include "parsers/symbols/demangle.h"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif
#ifdef LINKDOCTOR_WITH_LLVM
#include <llvm/Config/llvm-config.h>
#include <llvm/Demangle/Demangle.h>
#endif

#include <cstdlib>
#include <memory>

#include "common/strings.h"
#include "parsers/symbols/expansion.h"

namespace linkdoctor {
namespace {

// Demanglers recurse on their input, so a longer name could overflow the stack.
constexpr size_t longest_name = 8192;
// Past this, the mangled name is the more readable one.
constexpr size_t longest_readable_name = 64 << 10;

std::optional<std::string> take(char* allocated) {
  const std::unique_ptr<char, decltype(&std::free)> owner(allocated, &std::free);
  if (!owner || std::string_view(owner.get()).size() > longest_readable_name) return std::nullopt;
  return owner.get();
}

// The C++ runtime's demangler comes first, because it spells names as GNU ld does.
std::optional<std::string> demangle_itanium([[maybe_unused]] const std::string& name) {
  if (itanium_name_expands_too_far(name)) return std::nullopt;
#if __has_include(<cxxabi.h>)
  int status = 0;
  if (auto text = take(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, &status))) return text;
#endif
#ifdef LINKDOCTOR_WITH_LLVM
#if LLVM_VERSION_MAJOR >= 17
  return take(llvm::itaniumDemangle(name));
#else
  return take(llvm::itaniumDemangle(name.c_str(), nullptr, nullptr, nullptr));
#endif
#else
  return std::nullopt;
#endif
}

std::optional<std::string> demangle_msvc([[maybe_unused]] const std::string& name) {
#ifdef LINKDOCTOR_WITH_LLVM
  if (msvc_name_expands_too_far(name)) return std::nullopt;
  int status = 0;
#if LLVM_VERSION_MAJOR >= 17
  return take(llvm::microsoftDemangle(name, nullptr, &status));
#else
  return take(llvm::microsoftDemangle(name.c_str(), nullptr, nullptr, nullptr, &status));
#endif
#else
  return std::nullopt;
#endif
}

// The operators that may stand outside any class or namespace.
bool is_operator_code(std::string_view code) {
  return is_one_of(code, {"nw", "na", "dl", "da", "aw", "ps", "ng", "ad", "de", "co", "pl", "mi",
                          "ml", "dv", "rm", "an", "or", "eo", "pL", "mI", "mL", "dV", "rM", "aN",
                          "oR", "eO", "ls", "rs", "lS", "rS", "eq", "ne", "lt", "gt", "le", "ge",
                          "ss", "nt", "aa", "oo", "pp", "mm", "cm", "pm", "li"});
}

}  // namespace

Mangling mangling_of(std::string_view name) {
  if (name.starts_with('?')) return Mangling::msvc;
  if (name.starts_with("__Z")) name.remove_prefix(1);
  const bool is_itanium = name.size() > 3 && name.starts_with("_Z") &&
                          (is_digit(name[2]) || (name[2] >= 'A' && name[2] <= 'Z') ||
                           is_operator_code(name.substr(2, 2)));
  return is_itanium ? Mangling::itanium : Mangling::none;
}

std::optional<std::string> demangle(std::string_view name) {
  if (name.size() > longest_name) return std::nullopt;
  switch (mangling_of(name)) {
    case Mangling::itanium:
      return demangle_itanium(std::string(name.substr(name.starts_with("__") ? 1 : 0)));
    case Mangling::msvc:
      return demangle_msvc(std::string(name));
    case Mangling::none:
      break;
  }
  return std::nullopt;
}

}  // namespace linkdoctor
