// link.exe's options are /NAME or /NAME:value, in any case. cl.exe's are case-sensitive and have
// their value joined on, as in /Foa.obj; after /link, the rest are the linker's. Both take a dash
// for the slash, and Argument::name always has the slash. As with the GNU options, one that is not
// known to be harmless keeps the command from being run again.
#include "common/paths.h"
#include "common/pattern.h"
#include "parsers/commands/arguments.h"

namespace linkdoctor {
namespace {

using Kind = ArgumentKind;

Kind linker_option_kind(std::string_view name, std::string_view value) {
  if (name == "/out") return Kind::output;
  if (name == "/libpath") return Kind::library_directory;
  if (name == "/defaultlib" || (name == "/wholearchive" && !value.empty())) return Kind::library;
  if (is_one_of(name, {"/implib", "/pdb", "/pdbstripped", "/map", "/lldmap", "/manifestfile",
                       "/ilk", "/ltcgout"})) {
    return value.empty() ? Kind::harmless : Kind::side_output;  // By default, beside the output.
  }
  // Profile-guided links read and write a database of their own.
  if (name == "/ltcg") return to_lower(value).starts_with("pg") ? Kind::unknown : Kind::harmless;
  const bool is_harmless = is_one_of(
      name, {"/nologo",  "/dll",         "/noentry",       "/entry",        "/subsystem",
             "/machine", "/debug",       "/incremental",   "/nodefaultlib", "/export",
             "/def",     "/opt",         "/manifest",      "/manifestuac",  "/manifestinput",
             "/version", "/dynamicbase", "/nxcompat",      "/tlbid",        "/errorreport",
             "/safeseh", "/stack",       "/heap",          "/base",         "/fixed",
             "/wx",      "/ignore",      "/delayload",     "/wholearchive", "/largeaddressaware",
             "/guard",   "/release",     "/brepro",        "/include",      "/highentropyva",
             "/verbose", "/errorlimit",  "/pdbaltpath",    "/natvis",       "/manifestdependency",
             "/merge",   "/section",     "/align",         "/cetcompat",    "/noimplib",
             "/noexp",   "/lldmingw",    "/alternatename", "/mapinfo",      "/threads"});
  return is_harmless ? Kind::harmless : Kind::unknown;
}

void set_value(const std::string& word, size_t offset, Argument& argument) {
  argument.value = word.substr(offset);
  argument.value_span = {argument.spans.back().word, offset, argument.value.size()};
}

void read_linker_option(const std::string& word, Argument& argument) {
  const size_t colon = std::min(word.find(':'), word.size());
  argument.name = "/" + to_lower(word.substr(1, colon - 1));
  if (colon < word.size()) set_value(word, colon + 1, argument);
  argument.kind = linker_option_kind(argument.name, argument.value);
}

void read_compiler_option(const Strings& words, size_t& at, Argument& argument) {
  const std::string& word = words[at];
  const std::string option = "/" + word.substr(1);
  argument.name = option;
  for (const std::string_view name : {"/Fo", "/Fe", "/Fd", "/Fm", "/I", "/D", "/U", "/FI"}) {
    if (!option.starts_with(name)) continue;
    argument.name = name;
    argument.kind = name == "/I"                     ? Kind::include_directory
                    : name == "/Fe" || name == "/Fo" ? Kind::output
                    : name == "/Fd" || name == "/Fm" ? Kind::side_output
                                                     : Kind::harmless;
    const size_t offset = name.size() + (option.substr(name.size()).starts_with(':') ? 1 : 0);
    const bool is_separate = offset == word.size() && at + 1 < words.size() && name != "/Fm";
    if (is_separate) {
      ++at;
      argument.spans.push_back({at, 0, words[at].size()});
    }
    set_value(words[at], is_separate ? 0 : offset, argument);
    return;
  }
  const bool is_harmless =
      is_one_of(
          option,
          {"/c",           "/nologo", "/LD",    "/LDd",          "/MD",  "/MDd", "/MT",
           "/MTd",         "/Z7",     "/Zi",    "/Zl",           "/TP",  "/TC",  "/FS",
           "/FC",          "/bigobj", "/utf-8", "/showIncludes", "/m32", "/m64", "/-driver-mode=cl",
           "/permissive-", "/-"}) ||
      (option != "/Gm" && !option.starts_with("/OUT") &&
       starts_with_any(option, {"/O", "/W", "/w", "/EH", "/G", "/Zc:", "/std:", "/RTC", "/fp:",
                                "/arch:", "/external:", "/openmp", "/-target=", "/fuse-ld="}));
  argument.kind = is_harmless ? Kind::harmless : Kind::unknown;
}

// lld-link and clang-cl also run where absolute paths begin with a slash.
bool is_option(std::string_view word) {
  if (word.starts_with('-')) return true;
  const std::string_view name = word.substr(0, word.find(':'));
  return word.starts_with('/') && (name.find('/', 1) == std::string_view::npos ||
                                   starts_with_any(word, {"/Fo", "/Fe", "/Fd", "/Fa", "/Fp", "/Fm",
                                                          "/Fi", "/FR", "/Fr", "/I", "/D"}));
}

}  // namespace

std::optional<Argument> read_option_for_msvc(std::string_view word, bool for_linker) {
  // With a dash, -Fd looks like Apple's -F, and -OUT: like -O.
  static const Pattern with_dash(
      R"(^-(?:F[A-Za-z]|Z[iI7cl]|EH|Y[cu]|G[mLSRy]|RTC|bigobj|utf-8|nologo))");
  static const Pattern for_link(R"(^-[A-Za-z]{2,}:(?:[^/\\]|$)|^-[A-Za-z]{3,}:)");
  const bool is_theirs = word.starts_with('/') ? is_option(word)
                         : for_linker          ? contains(word, ":") && for_link.found_in(word)
                                               : with_dash.found_in(word);
  if (!is_theirs) return std::nullopt;
  Argument argument = read_msvc_arguments({std::string(word)},
                                          for_linker ? Tool::msvc_linker : Tool::msvc_driver)[0];
  // nvcc's own -o stays the output.
  if (argument.kind == Kind::output) argument.kind = Kind::side_output;
  return argument;
}

std::vector<Argument> read_msvc_arguments(const Strings& words, Tool tool) {
  std::vector<Argument> arguments;
  bool for_linker = tool == Tool::msvc_linker;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    Argument& argument = arguments.emplace_back();
    argument.spans = {{i, 0, word.size()}};
    argument.for_linker = for_linker && tool != Tool::msvc_linker;
    if (!is_option(word)) {
      set_value(word, 0, argument);
      argument.kind = word.starts_with('@')                 ? Kind::unknown
                      : !for_linker && is_source_file(word) ? Kind::source
                                                            : Kind::input;
    } else if (for_linker) {
      read_linker_option(word, argument);
    } else if (word.substr(1) == "link") {
      argument.name = "/link";
      argument.kind = Kind::harmless;
      for_linker = true;
    } else {
      read_compiler_option(words, i, argument);
    }
  }
  return arguments;
}

}  // namespace linkdoctor
