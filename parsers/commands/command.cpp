// A command is kept in two forms. `words` is what the tool will see, with response files expanded,
// and is what an edit changes. `arguments` is what those words mean, with spans that point back
// into them, and is made again after each edit. argv() puts a response file back in place of its
// words where no edit has touched them, so a corrected command stays as short as it was.
#include "parsers/commands/command.h"

#include "common/glob.h"
#include "common/paths.h"
#include "parsers/commands/arguments.h"
#include "parsers/commands/words.h"
#include "parsers/text/decode.h"

namespace linkdoctor {
namespace {

// "x86_64-w64-mingw32-g++-posix" and "clang++-16" are g++ and clang++.
bool is_named(std::string_view name, std::initializer_list<std::string_view> tools) {
  if (!strip_suffix(name, "-posix")) strip_suffix(name, "-win32");
  const size_t version = name.find_last_not_of("0123456789.");
  if (version != std::string_view::npos && name[version] == '-') name = name.substr(0, version);
  return std::any_of(tools.begin(), tools.end(), [&](std::string_view tool) {
    std::string_view prefix = name;
    return strip_suffix(prefix, tool) && (prefix.empty() || prefix.ends_with('-'));
  });
}

// How many words stand before the tool.
size_t count_launchers(const Strings& argv) {
  size_t at = 0;
  while (at + 1 < argv.size()) {
    const std::string name = program_name(argv[at]);
    const bool is_assignment = contains(argv[at], "=") && is_word_character(argv[at][0]);
    // "cmake -E vs_link_exe --intdir=a.dir -- link.exe ..."
    if (name == "cmake" && at + 2 < argv.size() && argv[at + 2].starts_with("vs_link_")) {
      const auto tool = std::find(argv.begin() + static_cast<long>(at), argv.end() - 1, "--");
      return tool == argv.end() - 1 ? at : static_cast<size_t>(tool - argv.begin()) + 1;
    }
    if (name == "nice" && argv[at + 1] == "-n" && at + 3 < argv.size())
      at += 2;
    else if (!is_assignment &&
             !is_one_of(name, {"ccache", "sccache", "buildcache", "distcc", "icecc", "env", "nice",
                               "time", "wine", "wine64", "linkdoctor"})) {
      break;
    }
    ++at;
  }
  return at;
}

class Expander {
 public:
  Expander(Command& command, const ReadFile& read_file) : command_(command), read_(read_file) {}

  void expand(const Strings& words, size_t depth) {
    for (size_t i = 0; i < words.size(); ++i) {
      const bool is_nvcc_file = command_.tool == Tool::nvcc && i + 1 < words.size() &&
                                is_one_of(words[i], {"--options-file", "-optf"});
      if (is_nvcc_file && include(words[i + 1], {words[i], words[i + 1]}, depth)) {
        ++i;
      } else if (words[i].starts_with("-Wl,@")) {
        include_for_linker(words[i], depth);
      } else if (!words[i].starts_with('@') || !include(words[i].substr(1), {words[i]}, depth)) {
        command_.words.push_back(words[i]);
      }
    }
  }

  // What cl's response files give to the linker comes after all of cl's own arguments.
  void add_linker_words() {
    if (linker_words_.empty()) return;
    Strings& words = command_.words;
    const auto link = std::find_if(words.begin(), words.end(), is_link_option);
    const auto at = link != words.end() ? link : words.insert(link, "/link");
    words.insert(at + 1, linker_words_.begin(), linker_words_.end());
  }

 private:
  static bool is_link_option(const std::string& word) {
    return is_one_of(word, {"/link", "-link"});
  }

  // In a response file, /link ends with its line.
  void expand_lines(const std::string& text, size_t depth) {
    for (const std::string& line : split(text, '\n')) {
      Strings words = split_words(line, Quoting::windows);
      const auto link = std::find_if(words.begin(), words.end(), is_link_option);
      if (link != words.end()) linker_words_.insert(linker_words_.end(), link + 1, words.end());
      words.erase(link, words.end());
      expand(words, depth);
    }
  }

  // False if the file was not read. Its reference then stays among the words.
  bool include(const std::string& path, Strings reference, size_t depth) {
    if (depth >= deepest_response_file ||
        ++files_read_ + command_.words.size() > most_command_words || has_item(open_files_, path)) {
      add_once(command_.limits, LimitReached{"response-files", deepest_response_file});
      return false;
    }
    const std::optional<std::string> bytes = read_ ? read_(path) : std::nullopt;
    if (!bytes) return false;
    // GNU tools take a response file's bytes as they are.
    const bool decode = command_.is_msvc() || contains(*bytes, std::string_view("\0", 1)) ||
                        bytes->starts_with("\xEF\xBB\xBF");
    const std::string text = decode ? decode_text(*bytes) : *bytes;
    const auto first = static_cast<long>(command_.words.size());
    open_files_.push_back(path);
    const size_t linker_words = linker_words_.size();
    if (command_.tool == Tool::msvc_driver) {
      expand_lines(text, depth + 1);
    } else {
      expand(split_words(text, command_.is_msvc() ? Quoting::windows : Quoting::posix), depth + 1);
    }
    open_files_.pop_back();
    if (depth == 0) {
      command_.response_files.push_back({std::move(reference),
                                         {command_.words.begin() + first, command_.words.end()},
                                         linker_words == linker_words_.size()});
    }
    return true;
  }

  void include_for_linker(const std::string& word, size_t depth) {
    const size_t first = command_.words.size();
    if (!include(word.substr(5), {word}, depth)) {
      command_.words.push_back(word);
      return;
    }
    for (size_t i = first; i < command_.words.size(); ++i) command_.words[i].insert(0, "-Wl,");
    if (depth > 0) return;
    for (std::string& each : command_.response_files.back().words) each.insert(0, "-Wl,");
  }

  Command& command_;
  const ReadFile& read_;
  Strings open_files_;
  Strings linker_words_;
  size_t files_read_ = 0;
};

}  // namespace

std::string program_name(std::string_view path) {
  const std::string lower = to_lower(file_name(path));
  std::string_view name = lower;
  strip_suffix(name, ".exe");
  return std::string(name);
}

Tool tool_of(std::string_view program) {
  const std::string name = program_name(program);
  if (name == "link" || is_named(name, {"lld-link", "xilink"})) return Tool::msvc_linker;
  if (name == "cl" || is_named(name, {"clang-cl"})) return Tool::msvc_driver;
  if (is_named(name, {"nvcc"})) return Tool::nvcc;
  if (is_named(name, {"ld", "ld.bfd", "ld.gold", "gold", "ld.lld", "ld.mold", "mold"})) {
    return Tool::gnu_linker;
  }
  if (is_named(name, {"gcc", "g++", "cc", "c++", "clang", "clang++", "gfortran", "f95", "flang",
                      "mpicc", "mpicxx", "mpic++", "mpif90", "mpifort", "icx", "icpx"})) {
    return Tool::gnu_driver;
  }
  return Tool::unknown;
}

bool runs_known_tool(const Strings& argv) {
  return !argv.empty() && tool_of(argv[count_launchers(argv)]) != Tool::unknown;
}

bool is_temporary_object(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.starts_with("tmpxft_") || glob_matches("cc??????.o", name) ||
         glob_matches("*-[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f].o*", name);
}

bool is_source_file(std::string_view path) {
  return is_one_of(file_extension(path), {".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".m", ".mm",
                                          ".s", ".i", ".ii", ".f", ".for", ".f90", ".f95", ".f03"});
}

Command parse_command(const Strings& argv, const ReadFile& read_file) {
  Command command;
  if (argv.empty()) return command;
  const auto tool = argv.begin() + static_cast<long>(count_launchers(argv));
  command.launchers.assign(argv.begin(), tool);
  command.program = *tool;
  command.tool = tool_of(command.program);
  const Strings words(tool + 1, argv.end());
  if (command.tool == Tool::gnu_driver && has_item(words, "--driver-mode=cl")) {
    command.tool = Tool::msvc_driver;
  }
  // For any other program, @word means nothing that we know.
  const ReadFile no_files;
  Expander expander(command, command.tool == Tool::unknown ? no_files : read_file);
  expander.expand(words, 0);
  expander.add_linker_words();
  parse_arguments(command);
  return command;
}

void parse_arguments(Command& command) {
  if (command.tool == Tool::unknown) return;
  command.arguments = command.is_msvc() ? read_msvc_arguments(command.words, command.tool)
                                        : read_gnu_arguments(command.words, command.tool);
}

const Argument* Command::last(std::initializer_list<std::string_view> names) const {
  const auto found = std::find_if(arguments.rbegin(), arguments.rend(), [&](const Argument& each) {
    return is_one_of(each.name, names);
  });
  return found == arguments.rend() ? nullptr : &*found;
}

std::string Command::value_of(std::initializer_list<std::string_view> names) const {
  const Argument* argument = last(names);
  return argument != nullptr ? argument->value : "";
}

Strings Command::values(ArgumentKind kind) const {
  Strings result;
  for (const Argument& argument : arguments) {
    if (argument.kind == kind) result.push_back(argument.value);
  }
  return result;
}

bool Argument::is_library() const {
  return kind == ArgumentKind::library || (kind == ArgumentKind::input && !is_object_name(value));
}

bool Command::links() const {
  if (tool == Tool::unknown || has({"/lib"})) return false;
  return is_linker() || std::none_of(arguments.begin(), arguments.end(), [](const Argument& each) {
           return !each.for_linker &&
                  is_one_of(each.name, {"-c", "/c", "-S", "-E", "/E", "-M", "-MM", "-fsyntax-only",
                                        "-dc", "--device-c", "-dw", "--compile", "-ptx", "--ptx",
                                        "-cubin", "--cubin", "-fatbin", "--fatbin"});
         });
}

bool Command::makes_shared_library() const {
  return has({"-shared", "--shared", "-dynamiclib", "-bundle", "/dll", "/LD", "/LDd"});
}

std::string Command::output() const {
  const Strings outputs = values(ArgumentKind::output);
  return outputs.empty() ? "" : outputs.back();
}

Strings Command::argv() const {
  Strings result = launchers;
  result.push_back(program);
  auto rest = words.begin();
  for (const ResponseFile& file : response_files) {
    const auto found = std::search(rest, words.end(), file.words.begin(), file.words.end());
    if (found == words.end() || !file.stands_for_them) continue;
    result.insert(result.end(), rest, found);
    result.insert(result.end(), file.reference.begin(), file.reference.end());
    rest = found + static_cast<long>(file.words.size());
  }
  result.insert(result.end(), rest, words.end());
  return result;
}

bool has_temporary_inputs(const Command& command) {
  if (!command.is_linker()) return false;
  return std::any_of(command.words.begin(), command.words.end(), [](const std::string& word) {
    return contains(word, "-fresolution=") || is_temporary_object(word) || contains(word, "/rustc");
  });
}

}  // namespace linkdoctor
