#include "parsers/messages/cues.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/paths.h"
#include "parsers/messages/lead.h"
#include "parsers/text/literal_set.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

constexpr std::array<std::string_view, 9> systems_by_rank = {
    "cargo", "bazel", "meson", "cmake", "setuptools", "qmake", "xcode", "msbuild", "make"};

constexpr std::pair<std::string_view, std::string_view> system_signs[] = {
    {"CMakeFiles", "cmake"},
    {"CMake Error", "cmake"},
    {"CMakeLists.txt", "cmake"},
    {"cmake --build", "cmake"},
    {"Building CXX object", "cmake"},
    {"Building C object", "cmake"},
    {"ALL_BUILD.vcxproj", "cmake"},
    {"Checking Build System", "cmake"},
    {"Building Custom Rule", "cmake"},
    {"running build_ext", "setuptools"},
    {"setup.py", "setuptools"},
    {"build/temp.", "setuptools"},
    {"build\\temp.", "setuptools"},
    {"build\\lib.win", "setuptools"},
    {"build/lib.linux", "setuptools"},
    {".vcxproj", "msbuild"},
    {"MSBuild version", "msbuild"},
    {"make: ***", "make"},
    {"make[1]", "make"},
    {"make[2]", "make"},
    {"NMAKE :", "make"},
    {"meson-generated", "meson"},
    {"meson.build", "meson"},
    {"The Meson build", "meson"},
    {".rlib", "cargo"},
    {".rcgu.o", "cargo"},
    {"cargo build", "cargo"},
    {"bazel-out", "bazel"},
    {"bazel build", "bazel"},
    {"qmake", "qmake"},
    {"Makefile.Debug", "qmake"},
    {"Makefile.Release", "qmake"},
    {":-1: error", "qmake"},
    {"Xcode/DerivedData", "xcode"},
    {"xcodebuild", "xcode"},
    {".xcodeproj", "xcode"}};

const LiteralSet& system_sign_set() {
  static const LiteralSet set = [] {
    LiteralSet signs;
    for (std::uint32_t i = 0; i < std::size(system_signs); ++i) signs.add(system_signs[i].first, i);
    return signs;
  }();
  return set;
}

// The line without the words that introduce a command.
std::string_view without_introduction(std::string_view line) {
  const std::string_view head = line.substr(0, 512);
  for (const std::string_view words : {": command \"", "The command \""}) {
    if (const size_t at = head.find(words); at != npos) {
      line.remove_prefix(at + words.size());
      return line.substr(0, std::min(line.rfind("\" failed"), line.rfind("\" exited")));
    }
  }
  for (const std::string_view words : {"error executing command ", "libtool: link: ",
                                       "libtool: compile: ", "Command line: ", "running: ", "$ "}) {
    const size_t at = head.find(words);
    if (at != npos && (words != "$ " || !contains(head.substr(0, at), " -"))) {
      return trim(line.substr(at + words.size()));
    }
  }
  if (line.starts_with("configure:"))
    return trim(line.substr(std::min(line.find(' '), line.size())));
  // A Windows prompt, or a shell's trace.
  const size_t prompt = head.find('>');
  const bool on_drive = head.starts_with("PS ") || (head.size() > 2 && head[1] == ':');
  if (prompt != npos && on_drive && !contains(head.substr(0, prompt), " -") &&
      !contains(head.substr(0, prompt), " /")) {
    return trim(line.substr(prompt + 1));
  }
  strip_prefix(line, "+ ");
  return line;
}

// What may stand before the tool: a launcher, a variable, or the first words of its path.
bool may_precede_tool(std::string_view word) {
  return contains(word, "=") || word.find_first_of("/\\") != npos ||
         is_one_of(word, {"ccache", "sccache", "distcc", "env", "time", "xcrun", "linkdoctor", ":",
                          "&&"});
}

bool has_arguments(std::string_view rest) {
  return contains(rest, " -") || contains(rest, " /") || contains(rest, " @") ||
         contains(rest, " \"");
}

std::string_view between(std::string_view text, std::string_view opening,
                         std::string_view closing) {
  const size_t start = text.find(opening);
  if (start == npos) return {};
  text.remove_prefix(start + opening.size());
  const size_t end = text.find(closing);
  return end == npos ? std::string_view() : text.substr(0, end);
}

}  // namespace

// A command is a known tool with arguments, and before it only what may stand there. In a script
// such as "cd x && g++ ..." that is nearly anything. A colon, as in "ld:", gives a message away.
std::string_view command_in(std::string_view line) {
  if (!has_arguments(line.substr(0, 4096))) return {};
  const std::string_view command = without_introduction(line);
  const bool is_script = starts_with_any(command, {"cd ", "(cd ", ": && ", "cmd.exe ", "cmd /"}) ||
                         contains(command.substr(0, 40), "\\cmd.exe ");
  const bool starts_on_drive = command.size() > 3 && (command[1] == ':' || command[2] == ':');
  size_t words_left = is_script ? 48 : 16;
  for (size_t at = 0; at < command.size() && words_left-- > 0;) {
    std::string_view word = command.substr(at, command.find(' ', at) - at);
    at += word.size() + 1;
    if (word.empty()) continue;
    if (word.ends_with(':') && word != ":") return {};
    const bool is_option = word.starts_with('-');
    while (strip_prefix(word, "\"") || strip_suffix(word, "\"")) continue;
    // Quiet Makefiles print "CXX a.o" and "LD -o app" in place of the command.
    const bool is_label = is_one_of(file_name(word), {"CC", "LD", "NVCC", "GCC"});
    const std::string_view tool =
        is_option || is_label || contains(word, "=") ? "" : tool_of_program(word);
    if (!tool.empty() && tool != "ptxas") {
      const std::string_view rest = command.substr(std::min(at - 1, command.size()));
      const bool is_message = trim(rest).starts_with(':') || contains(rest.substr(0, 12), " : ");
      return has_arguments(rest) && !is_message ? command : std::string_view();
    }
    if (!is_script && (is_option || !(starts_on_drive || may_precede_tool(word)))) return {};
  }
  return {};
}

bool only_compiles(std::string_view command) {
  return contains(command, " -c ") || command.ends_with(" -c") || contains(command, " /c ") ||
         contains(command, " -dc ") || contains(command, " \"-c\" ") ||
         contains(command, " --compile ");
}

void note_build_systems(std::string_view line, Strings& systems) {
  for (const std::uint32_t index : system_sign_set().ids_in(line)) {
    add_once(systems, system_signs[index].second);
  }
}

void sort_build_systems(Strings& systems) {
  const auto rank = [](const std::string& name) {
    return std::find(systems_by_rank.begin(), systems_by_rank.end(), name);
  };
  std::stable_sort(systems.begin(), systems.end(),
                   [&](const std::string& a, const std::string& b) { return rank(a) < rank(b); });
}

std::string_view cmake_target_in(std::string_view text) {
  for (const std::string_view opening : {"CMakeFiles/", "CMakeFiles\\"}) {
    const std::string_view name = between(text, opening, ".dir");
    if (!name.empty() && name.find_first_of("/\\ ") == npos) return name;
  }
  return {};
}

std::string_view configuration_in(std::string_view path) {
  for (const std::string_view name : {"RelWithDebInfo", "MinSizeRel", "Debug", "Release"}) {
    const size_t at = path.find(name);
    const auto is_slash = [&](size_t i) {
      return i < path.size() && (path[i] == '/' || path[i] == '\\');
    };
    if (at != npos && (at == 0 || is_slash(at - 1)) && is_slash(at + name.size())) return name;
  }
  return {};
}

std::string_view directory_in(std::string_view line) {
  if (starts_with_any(line, {"make", "gmake", "ninja"})) {
    const size_t at = line.find("Entering directory ");
    const std::string_view quoted = at == npos ? "" : line.substr(at + 19);
    return quoted.size() > 2 && is_ascii(quoted[0]) ? quoted.substr(1, quoted.size() - 2) : "";
  }
  std::string_view directory = between(line.substr(0, 1024), "cd ", " && ");
  strip_prefix(directory, "/D ");
  if (strip_prefix(directory, "\"")) strip_suffix(directory, "\"");
  return directory;
}

bool mentions_probe(std::string_view text) {
  static const LiteralSet names = [] {
    LiteralSet set;
    for (const char* name :
         {"cmTC_", "cmTryCompileExec", "CMakeTmp", "TryCompile-", "meson-private", "conftest.c",
          "conftest.o", "conftest.f", "-o conftest"}) {
      set.add(name);
    }
    return set;
  }();
  return names.any_in(text);
}

bool says_probe_was_fatal(std::string_view line) {
  return contains(line, "able to compile a simple test") || line.ends_with(" broken") ||
         contains(line, "compiler cannot create executables") ||
         contains(line, "cannot compile programs") ||
         contains(line, "Failed to run MSBuild command") ||
         contains(line, "requires the language dialect") || contains(line, "is empty for target");
}

bool starts_summary(std::string_view line) {
  return line.starts_with("Build FAILED") || line.ends_with(") ->");
}

}  // namespace linkdoctor
