#include "diagnosis/inspection/path_roles.h"

#include "common/paths.h"

namespace linkdoctor {
namespace {

// "lib", "mock", "clock" and "a" for lib/libMockClock.a.
Strings words_of(std::string_view path) {
  Strings words = words_in_name(path);
  for (std::string& word : words) {
    if (word.size() > 3 && word.starts_with("lib")) word.erase(0, 3);
  }
  return words;
}

bool has_word(std::string_view path, std::initializer_list<std::string_view> choices) {
  const Strings words = words_of(path);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return is_one_of(word, choices) || (strip_suffix(word, "s") && is_one_of(word, choices));
  });
}

std::string without_flavour(std::string_view path) {
  Strings words = words_of(library_name(path));
  std::erase_if(words, [](const std::string& word) {
    return is_one_of(word, {"static", "shared", "pic", "debug", "release", "dll", "d", "s", "mt",
                            "md", "mtd", "mdd", "x", "lib"});
  });
  return join(words, "");
}

}  // namespace

bool is_for_tests(std::string_view path) {
  return path.starts_with("t/") ||
         has_word(path, {"test", "testing", "unittest", "testsuite", "fake", "mock", "stub",
                         "dummy", "fixture", "fuzz", "fuzzer"});
}

bool is_beside_product(std::string_view path) {
  return is_for_tests(path) || has_word(path, {"example", "demo", "bench", "benchmark"});
}

bool is_set_aside(std::string_view path) {
  return has_word(path, {"internal", "private", "impl", "old", "backup"});
}

bool is_installed_copy(std::string_view path) {
  return has_word(directory_of(path), {"install", "installed", "prefix", "stage", "staging", "dist",
                                       "usr", "opt", "sysroot"});
}

bool is_fallback(std::string_view path) {
  return has_word(path, {"compat", "port", "portability", "missing", "replace", "replacement",
                         "shim", "fallback", "gnulib"});
}

bool is_for_another_system(std::string_view path, ToolFamily family) {
  const bool windows =
      has_word(path, {"win", "windows", "msvc", "mingw"}) &&
      (!has_word(path, {"win"}) || contains(to_lower(path), "win32") || contains(path, "_win."));
  const bool apple = has_word(path, {"darwin", "macos", "osx"});
  const bool on_linux = has_word(path, {"linux"});
  const bool posix = has_word(path, {"posix", "unix"});
  const bool ours =
      is_windows(family) ? windows : posix || (family == ToolFamily::macos ? apple : on_linux);
  return !ours && (windows || apple || on_linux || posix);
}

std::string configuration_named_by(std::string_view path) {
  for (const std::string& word : words_of(directory_of(path))) {
    if (is_one_of(word,
                  {"debug", "dbg", "release", "asan", "tsan", "ubsan", "coverage", "profile"}))
      return word;
  }
  return "";
}

bool are_builds_of_one_library(std::string_view a, std::string_view b) {
  const std::string first = without_flavour(a);
  const std::string second = without_flavour(b);
  return first == second || first + "d" == second || second + "d" == first;
}

}  // namespace linkdoctor
