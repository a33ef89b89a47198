#include "common/paths.h"
#include "diagnosis/engine/snippets.h"
#include "diagnosis/repair/edit.h"
#include "parsers/commands/rewrite.h"

namespace linkdoctor {
namespace {

void remove_named(Command& command, std::initializer_list<std::string_view> names) {
  while (const Argument* argument = command.last(names)) {
    replace_argument(command, static_cast<size_t>(argument - command.arguments.data()), {});
  }
}

bool set_option(Command& command, std::initializer_list<std::string_view> names,
                const std::string& word) {
  remove_named(command, names);
  append_options(command, {word});
  return true;
}

bool add_compile_flags(Command& command, const Strings& flags) {
  if (command.values(ArgumentKind::source).empty()) return false;
  const bool is_for_host =
      command.tool == Tool::nvcc && !starts_with_any(flags.at(0), {"-D", "-I", "-U", "-X", "-std"});
  append_options(command, is_for_host ? Strings{"-Xcompiler", join(flags, ",")} : flags);
  return true;
}

bool define_macro(Command& command, const std::string& macro) {
  const std::string name = macro.substr(0, macro.find('='));
  for (size_t i = command.arguments.size(); i-- > 0;) {
    const Argument& argument = command.arguments[i];
    if (is_one_of(argument.name, {"-D", "/D"}) &&
        argument.value.substr(0, argument.value.find('=')) == name) {
      replace_argument(command, i, {});
    }
  }
  return add_compile_flags(command, {"-D" + macro});
}

bool add_link_flags(Command& command, const Strings& flags) {
  for (const std::string& flag : flags) {
    if (command.is_msvc()) {
      const std::string name = "/" + to_lower(flag.substr(1, flag.find(':') - 1));
      if (is_one_of(name, {"/subsystem", "/machine", "/entry"})) remove_named(command, {name});
      append_linker_options(command, {flag});
    } else if (flag.starts_with("-Wl,")) {
      append_linker_options(command, linker_words(command, split(flag.substr(4), ',')));
    } else {
      append_options(command, {flag});
    }
  }
  return true;
}

// Tools print an option with another number of dashes than it had, or with a slash.
std::string_view undashed(std::string_view option) {
  return option.substr(std::min(option.find_first_not_of("-/"), option.size()));
}

bool replace_flag(Command& command, std::string_view flag, const Strings& with) {
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    const Argument argument = command.arguments[i];
    Strings tokens;
    for (const Span& span : argument.spans)
      tokens.push_back(command.words[span.word].substr(span.offset, span.length));
    const std::string& word = command.words[argument.spans[0].word];
    if (argument.for_linker && undashed(word) == undashed(flag) && word.starts_with("-Wl,")) {
      command.words.erase(command.words.begin() + static_cast<long>(argument.spans[0].word));
      insert_words(command, argument.spans[0].word, with);
      return true;
    }
    if (!starts_with_any(tokens[0], {"-", "/"}) ||
        (undashed(tokens[0]) != undashed(flag) && join(tokens, " ") != flag))
      continue;
    Strings words = with;
    // FILE stands for an option's value, which we read as an input since the option is unknown.
    if (has_item(words, "FILE") && tokens.size() == 1 && i + 1 < command.arguments.size()) {
      std::replace(words.begin(), words.end(), std::string("FILE"), command.arguments[i + 1].value);
      replace_argument(command, i + 1, {});
    }
    if (!words.empty() && undashed(tokens[0]) == undashed(flag))
      words.insert(words.end(), tokens.begin() + 1, tokens.end());
    replace_argument(command, i, argument.for_linker ? linker_words(command, words) : words);
    return true;
  }
  return false;
}

// g++ would take a C source for C++, and gfortran has its own runtime to add.
bool link_as_cxx(Command& command) {
  const std::string name(file_name(command.program));
  const Strings sources = command.values(ArgumentKind::source);
  const bool has_c = std::any_of(sources.begin(), sources.end(),
                                 [](const std::string& each) { return each.ends_with(".c"); });
  if (command.tool != Tool::gnu_driver || contains(name, "++")) return false;
  const std::string renamed = contains(name, "clang") ? replace_all(name, "clang", "clang++")
                              : contains(name, "gcc") ? replace_all(name, "gcc", "g++")
                              : name == "cc"          ? "c++"
                                                      : "";
  if (has_c || renamed.empty()) {
    append_options(command, {"-lstdc++"});
  } else {
    command.program.replace(command.program.size() - name.size(), name.size(), renamed);
  }
  return true;
}

bool edit_link_options(const Edit& edit, Command& command) {
  const std::string& name = edit.action.name;
  if (name == "add-link-flag") return add_link_flags(command, split(edit.argument("flag"), ' '));
  if (name == "set-subsystem")
    return command.is_msvc() &&
           add_link_flags(command, {"/subsystem:" + to_lower(edit.argument("subsystem"))});
  if (name == "add-library-directory") {
    return add_link_flags(command,
                          {(command.is_msvc() ? "/libpath:" : "-L") + edit.argument("directory")});
  }
  if (name == "set-sysroot")
    return set_option(command, {"--sysroot", "-sysroot"},
                      "--sysroot=" + edit.argument("directory"));
  if (name == "use-linker") {
    return command.tool == Tool::gnu_driver &&
           set_option(command, {"-fuse-ld"}, "-fuse-ld=" + edit.argument("linker"));
  }
  return name == "link-as-cxx" && link_as_cxx(command);
}

}  // namespace

bool edit_options(const Edit& edit, Command& command) {
  const std::string& name = edit.action.name;
  if (name == "remove-flag") return replace_flag(command, edit.argument("flag"), {});
  if (name == "replace-flag")
    return replace_flag(command, edit.argument("flag"), split(edit.argument("with"), ' '));
  if (name == "add-include-directory")
    return add_compile_flags(command, {"-I" + edit.argument("directory")});
  if (name == "define-macro") return define_macro(command, edit.argument("macro"));
  if (name == "add-compile-flag")
    return add_compile_flags(command, split(edit.argument("flag"), ' '));
  if (name == "position-independent") return add_compile_flags(command, {"-fPIC"});
  if (name == "set-cxx-standard" && !command.values(ArgumentKind::source).empty()) {
    return set_option(command, {"-std", "--std"},
                      command.is_msvc() ? msvc_standard_option(edit.argument("standard"))
                                        : "-std=c++" + edit.argument("standard"));
  }
  return command.links() && edit_link_options(edit, command);
}

}  // namespace linkdoctor
