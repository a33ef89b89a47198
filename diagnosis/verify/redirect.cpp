// A trial runs the user's real tool in the user's real folder, so that relative paths still work.
// It must leave no trace there, and nothing but the command's own words can ensure that. So every
// argument has to be understood, and one unknown option refuses the trial: it might write a file.
//
// A tool writes in three ways. Outputs that the command names are moved: -o bin/app becomes
// -o FOLDER/app. Outputs left to a default, such as a.out, are given a name in the folder.
// Outputs that a variable asks for are not moved, and refuse the trial.
#include "diagnosis/verify/redirect.h"

#include "common/paths.h"
#include "common/trace.h"
#include "diagnosis/inspection/search_path.h"
#include "parsers/commands/rewrite.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

bool refuse(const std::string& reason) {
  trace("not verifying: " + reason);
  return false;
}

// These variables add options or outputs that the command does not show.
bool has_plain_environment(const Command& command, const Workspace& workspace) {
  for (const char* name : {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", "CCC_OVERRIDE_OPTIONS",
                           "CC_PRINT_OPTIONS", "CC_PRINT_HEADERS", "CC_PRINT_PROC_STAT",
                           "CC_LOG_DIAGNOSTICS", "LLD_REPRODUCE", "LINK_REPRO", "MOLD_REPRO"}) {
    if (!variable_for(command, workspace, name).empty())
      return refuse(std::string(name) + " is set");
  }
  const Strings names =
      command.tool == Tool::nvcc          ? Strings{"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}
      : command.tool == Tool::msvc_driver ? Strings{"CL", "_CL_", "LINK", "_LINK_"}
      : command.is_msvc()                 ? Strings{"LINK", "_LINK_"}
                                          : Strings{};
  for (const std::string& name : names) {
    Strings argv = split_words(variable_for(command, workspace, name), Quoting::windows);
    argv.insert(argv.begin(), contains(name, "LINK") ? "link" : command.program);
    for (const Argument& argument : parse_command(argv).arguments) {
      if (argument.kind == ArgumentKind::unknown || argument.kind == ArgumentKind::output ||
          argument.kind == ArgumentKind::side_output) {
        return refuse(name + " has " + argument.name);
      }
    }
  }
  return true;
}

bool is_safe(const Command& command, const Workspace& workspace) {
  if (command.tool == Tool::unknown) return refuse("not a compiler or linker");
  if (has_item(command.launchers, "-E"))
    return refuse("CMake writes files of its own around this link");
  const size_t sources = command.values(ArgumentKind::source).size();
  for (const Argument& argument : command.arguments) {
    // These write their notes only when compiling.
    if (sources == 0 && is_one_of(argument.name, {"--coverage", "-fprofile-arcs", "-ftest-coverage",
                                                  "-fprofile-generate"}))
      continue;
    if (argument.kind == ArgumentKind::unknown)
      return refuse("unknown option " + argument.name + argument.value);
    // Reading a FIFO or a device again would take data from someone else, or wait for ever.
    const bool is_read =
        argument.kind == ArgumentKind::input || argument.kind == ArgumentKind::source;
    if (is_read && workspace.type(argument.value) == FileType::other)
      return refuse(argument.value + " is not a file");
  }
  if (!command.links() && sources > 1 && command.tool != Tool::msvc_driver)
    return refuse("it writes several objects");
  return has_plain_environment(command, workspace);
}

// What a command writes into the working folder when it is not told where.
void add_default_outputs(Command& command, const std::string& folder) {
  const Strings sources = command.values(ArgumentKind::source);
  if (command.tool == Tool::msvc_driver) {
    if (!command.has({"/Fo"})) append_options(command, {"/Fo" + folder + "/"});
    if (!command.has({"/Fd"}) && command.has({"/Zi"}))
      append_options(command, {"/Fd" + folder + "/"});
    if (command.links() && !command.has({"/Fe", "/out"}))
      append_options(command, {"/Fe" + folder + "/"});
    return;
  }
  // cl.exe puts vc140.pdb into the working folder.
  const bool may_run_cl =
      file_extension(command.program) == ".exe" ||
      tool_of(command.value_of({"-ccbin", "--compiler-bindir"})) == Tool::msvc_driver;
  if (command.tool == Tool::nvcc && !command.has({"/Fd"}) &&
      (command.has({"/Zi"}) || (may_run_cl && command.has({"-g", "--debug"}))))
    append_options(command, {"-Xcompiler", "/Fd" + folder + "/"});
  if (command.output().empty()) {
    append_options(command, command.is_msvc()
                                ? Strings{"/out:" + folder +
                                          (command.makes_shared_library() ? "/a.dll" : "/a.exe")}
                                : Strings{"-o", folder + "/a.out"});
  }
  if (command.has({"-MD", "-MMD", "--generate-dependencies-with-compile"}) &&
      !command.has({"-MF", "--dependency-output"})) {
    append_options(command, {"-MF", folder + "/a.d"});
  }
  const auto is_fortran = [](const std::string& source) {
    return file_extension(source).starts_with(".f");
  };
  if (std::any_of(sources.begin(), sources.end(), is_fortran))
    append_options(command, {"-J" + folder});
}

}  // namespace

std::optional<Command> redirected(Command command, const std::string& folder,
                                  const Workspace& workspace) {
  // -Wl, would cut such a path in two.
  if (contains(folder, ",") || !is_safe(command, workspace)) return std::nullopt;
  // So would nvcc at a blank, in what it passes on.
  if (command.tool == Tool::nvcc && contains(folder, " ")) return std::nullopt;
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    const Argument& argument = command.arguments[i];
    if (argument.kind != ArgumentKind::output && argument.kind != ArgumentKind::side_output)
      continue;
    // The option has no path in it to replace.
    if (argument.value_span.length == 0) return std::nullopt;
    set_value(command, i, folder + "/" + std::string(file_name(argument.value)));
  }
  add_default_outputs(command, folder);
  drop_caches(command);
  std::erase_if(command.launchers, [](const std::string& word) {
    return starts_with_any(word, {"TMPDIR=", "TMP=", "TEMP=", "CCACHE_"});
  });
  return command;
}

void drop_caches(Command& command) {
  std::erase_if(command.launchers, [](const std::string& word) {
    return !contains(word, "=") &&
           (program_name(word).ends_with("cache") ||
            is_one_of(program_name(word), {"distcc", "icecc", "linkdoctor"}));
  });
}

Command compiling_only(const Command& command, const std::string& source,
                       const std::string& object) {
  Command cut = command;
  cut.response_files.clear();
  // From the end, so that a removal does not shift what is still to be seen.
  for (size_t i = cut.arguments.size(); i-- > 0;) {
    const Argument& argument = cut.arguments[i];
    const bool is_kept =
        !argument.for_linker &&
        (argument.kind == ArgumentKind::harmless || argument.kind == ArgumentKind::unknown ||
         argument.kind == ArgumentKind::include_directory ||
         (argument.kind == ArgumentKind::source && argument.value == source));
    if (!is_kept) replace_argument(cut, i, {});
  }
  append_options(cut, {"-c", "-o", object});
  return cut;
}

}  // namespace linkdoctor
