#include "common/paths.h"
#include "diagnosis/remedy/action_values.h"
#include "diagnosis/remedy/targets/command.h"

namespace linkdoctor {
namespace {

// Tools print an option with another number of dashes than it had, or with a slash.
std::string_view undashed(std::string_view option) {
  return option.substr(std::min(option.find_first_not_of("-/"), option.size()));
}

std::string_view macro_name(std::string_view definition) {
  return definition.substr(0, definition.find('='));
}

}  // namespace

Plan CommandTarget::add_compile_flags(Strings removed, const Strings& flags) const {
  const bool is_for_host = compiler_ == Tool::nvcc && !flags.empty() &&
                           !starts_with_any(flags[0], {"-D", "-I", "-U", "-X", "-std"});
  return edit({std::move(removed), is_for_host ? Strings{"-Xcompiler", join(flags, ",")} : flags},
              compiles_);
}

Plan CommandTarget::operator()(const AddIncludeDirectory& action) const {
  return add_compile_flags({}, {"-I" + action.directory});
}

Plan CommandTarget::operator()(const DefineMacro& action) const {
  const auto defines_it = [&](const Argument& argument) {
    return is_one_of(argument.name, {"-D", "/D"}) &&
           macro_name(argument.value) == macro_name(action.macro);
  };
  return add_compile_flags(spellings_where(defines_it),
                           {(compiler_ == Tool::msvc_driver ? "/D" : "-D") + action.macro});
}

Plan CommandTarget::operator()(const AddCompileFlag& action) const {
  return add_compile_flags({}, split(action.flag, ' '));
}

Plan CommandTarget::operator()(const PositionIndependent&) const {
  return add_compile_flags({}, {"-fPIC"});
}

Plan CommandTarget::operator()(const SetCxxStandard& action) const {
  return add_compile_flags(spellings_of({"-std", "--std"}),
                           {compiler_ == Tool::msvc_driver ? msvc_standard_option(action.standard)
                                                           : "-std=c++" + action.standard});
}

// Every object needs it, so one command never shows that it works.
Plan CommandTarget::operator()(const SetRuntime& action) const {
  return {add_compile_flags({}, {"/" + action.runtime}).changes};
}

Plan CommandTarget::add_link_flags(const Strings& flags) const {
  ArgumentEdit change{.position = Position::linker_options};
  for (const std::string& flag : flags) {
    const std::string name = "/" + to_lower(flag.substr(1, flag.find(':') - 1));
    if (command_.is_msvc() && is_one_of(name, {"/subsystem", "/machine", "/entry"})) {
      for (std::string& earlier : spellings_of({name}))
        change.removed.push_back(std::move(earlier));
    }
    const bool is_for_linker = !command_.is_msvc() && flag.starts_with("-Wl,");
    // nvcc refuses what only the host's driver knows, such as -no-pie.
    if (command_.tool == Tool::nvcc && !is_for_linker &&
        !starts_with_any(flag, {"-L", "-l", "-X", "-shared", "-m32", "-m64"}))
      change.added.emplace_back(flag.starts_with('/') ? "-Xlinker" : "-Xcompiler");
    for (std::string& word :
         is_for_linker ? linker_words(command_, split(flag.substr(4), ',')) : Strings{flag})
      change.added.push_back(std::move(word));
  }
  return edit(std::move(change), links_);
}

Plan CommandTarget::operator()(const AddLinkFlag& action) const {
  return add_link_flags(split(action.flag, ' '));
}

Plan CommandTarget::operator()(const AddLibraryDirectory& action) const {
  return add_link_flags({(command_.is_msvc() ? "/LIBPATH:" : "-L") + action.directory});
}

Plan CommandTarget::operator()(const SetSubsystem& action) const {
  if (context_.step.family != ToolFamily::msvc) return {};
  const std::string flag = "/SUBSYSTEM:" + action.subsystem;
  return command_.is_msvc() ? add_link_flags({flag})
                            : edit({.added = linker_words(command_, {flag})}, false);
}

Plan CommandTarget::operator()(const SetSysroot& action) const {
  return edit({spellings_of({"--sysroot", "-sysroot"}), {"--sysroot=" + action.directory}}, links_);
}

Plan CommandTarget::operator()(const UseLinker& action) const {
  return edit({spellings_of({"-fuse-ld"}), {"-fuse-ld=" + action.linker}},
              links_ && command_.tool == Tool::gnu_driver);
}

// g++ would take a C source for C++, and gfortran has its own runtime to add.
Plan CommandTarget::operator()(const LinkAsCxx&) const {
  const std::string name(file_name(command_.program));
  if (!links_ || command_.tool != Tool::gnu_driver || contains(name, "++")) return {};
  const Strings sources = command_.values(ArgumentKind::source);
  const bool has_c = std::any_of(sources.begin(), sources.end(),
                                 [](const std::string& each) { return each.ends_with(".c"); });
  const std::string renamed = contains(name, "clang") ? replace_all(name, "clang", "clang++")
                              : contains(name, "gcc") ? replace_all(name, "gcc", "g++")
                              : name == "cc"          ? "c++"
                                                      : "";
  if (has_c || renamed.empty()) return edit({.added = {"-lstdc++"}}, true);
  return {{DriverEdit{command_.program.substr(0, command_.program.size() - name.size()) + renamed}},
          true};
}

Plan CommandTarget::replace_flag(std::string_view flag, Strings with) const {
  for (size_t i = 0; i < command_.arguments.size(); ++i) {
    const Argument& argument = command_.arguments[i];
    const size_t at = argument.spans[0].word;
    // The flag may be a whole -Wl, word, of several arguments.
    if (argument.for_linker && command_.words[at].starts_with("-Wl,") &&
        undashed(command_.words[at]) == undashed(flag)) {
      const auto is_in_it = [&](const Argument& each) { return each.spans[0].word == at; };
      return edit({spellings_where(is_in_it), with, Position::in_place}, true);
    }
    const Strings tokens = tokens_of(argument, command_);
    const bool is_named = undashed(tokens[0]) == undashed(flag);
    if (!starts_with_any(tokens[0], {"-", "/"}) || (!is_named && join(tokens, " ") != flag))
      continue;
    Strings removed = {spelling_of(argument, command_)};
    // FILE stands for an option's value, which we read as an input since the option is unknown.
    if (has_item(with, "FILE") && tokens.size() == 1 && i + 1 < command_.arguments.size()) {
      std::replace(with.begin(), with.end(), std::string("FILE"), command_.arguments[i + 1].value);
      removed.push_back(spelling_of(command_.arguments[i + 1], command_));
      // An edit takes every mention, and each of these would have a file of its own.
      const auto is_removed = [&](const Argument& each) {
        return has_item(removed, spelling_of(each, command_));
      };
      if (std::count_if(command_.arguments.begin(), command_.arguments.end(), is_removed) > 2)
        return {};
    }
    if (!with.empty() && is_named) with.insert(with.end(), tokens.begin() + 1, tokens.end());
    return edit(
        {removed, argument.for_linker ? linker_words(command_, with) : with, Position::in_place},
        true);
  }
  return {};
}

Plan CommandTarget::operator()(const RemoveFlag& action) const {
  return replace_flag(action.flag, {});
}

Plan CommandTarget::operator()(const ReplaceFlag& action) const {
  return replace_flag(action.flag, split(action.with, ' '));
}

}  // namespace linkdoctor
