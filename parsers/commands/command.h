// A compiler's or linker's command line, read as that tool reads it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/limit.h"
#include "common/strings.h"

namespace linkdoctor {

enum class Tool { unknown, gnu_driver, gnu_linker, msvc_driver, msvc_linker, nvcc };

enum class ArgumentKind {
  input,  // An object or a library, by path.
  source,
  library,  // -lname, /DEFAULTLIB:name
  library_directory,
  include_directory,
  output,
  side_output,  // Any other file that the command writes: a map, an import library.
  harmless,     // An option known to write nothing and run nothing.
  unknown,
};

// A stretch of one word: all of it, or a piece of -Wl,a,b.
struct Span {
  size_t word = 0;
  size_t offset = 0;
  size_t length = 0;
};

struct Argument {
  ArgumentKind kind = ArgumentKind::unknown;
  std::string name;   // "-l", "--sysroot"; MSVC's linker options in lower case, as "/out".
  std::string value;  // Without what joins it to the name.
  std::vector<Span> spans;
  Span value_span;
  bool for_linker = false;  // Passed through a driver.

  bool is_input() const {
    return kind == ArgumentKind::input || kind == ArgumentKind::library ||
           kind == ArgumentKind::source;
  }
  bool is_library() const;  // By name or by path.
};

struct ResponseFile {
  Strings reference;  // "@objects.rsp"
  Strings words;
  bool stands_for_them = true;  // False if what follows it would be read differently.
};

struct Command {
  Strings launchers;  // ccache, env A=b: everything before the tool.
  std::string program;
  Tool tool = Tool::unknown;
  Strings words;  // After the tool, with response files expanded.
  std::vector<Argument> arguments;
  std::vector<ResponseFile> response_files;
  std::vector<LimitReached> limits;

  bool is_msvc() const { return tool == Tool::msvc_driver || tool == Tool::msvc_linker; }
  bool is_linker() const { return tool == Tool::gnu_linker || tool == Tool::msvc_linker; }

  const Argument* last(std::initializer_list<std::string_view> names) const;
  bool has(std::initializer_list<std::string_view> names) const { return last(names) != nullptr; }
  std::string value_of(std::initializer_list<std::string_view> names) const;
  Strings values(ArgumentKind kind) const;

  bool links() const;
  bool makes_shared_library() const;
  std::string output() const;  // Empty if it is left to the tool.

  // The whole command. A response file whose words are all still there stands for them.
  Strings argv() const;
};

// Returns a response file's bytes, or nothing if it cannot or must not be read.
using ReadFile = std::function<std::optional<std::string>(const std::string& path)>;

constexpr size_t deepest_response_file = 32;
constexpr size_t most_command_words = 2'000'000;

Command parse_command(const Strings& argv, const ReadFile& read_file = nullptr);

// Reads `words` again, after a change to them.
void parse_arguments(Command& command);

// In lower case, without its folder and ".exe".
std::string program_name(std::string_view path);
Tool tool_of(std::string_view program);
bool runs_known_tool(const Strings& argv);  // Directly, or behind launchers such as ccache.
bool is_source_file(std::string_view path);
bool is_temporary_object(std::string_view path);  // As a driver names it between compile and link.

// Whether a driver made its inputs, so that they will be gone when it ends.
bool has_temporary_inputs(const Command& command);

}  // namespace linkdoctor
