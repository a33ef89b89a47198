#include "diagnosis/inspection/search_path.h"

#include "common/paths.h"
#include "common/version.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

void add_existing(const Workspace& workspace, const std::string& directory, Strings& directories) {
  if (!directory.empty() && workspace.type(directory) == FileType::directory) {
    add_once(directories, workspace.full(directory));
  }
}

// The folder above the program's bin.
std::string prefix_of(const Workspace& workspace, const std::string& program, bool follow_links) {
  const std::string path = file_name(program) == program ? workspace.files().find_program(program)
                                                         : workspace.full(program);
  if (path.empty()) return "";
  return std::string(directory_of(directory_of(follow_links ? workspace.identity(path) : path)));
}

// "aarch64-linux-gnu" for aarch64-linux-gnu-gcc; empty for a native tool.
std::string triple_of(const Command& command) {
  if (const std::string target = command.value_of({"--target", "-target"}); !target.empty()) {
    return replace_all(replace_all(target, "-windows-gnu", "-mingw32"), "-unknown", "");
  }
  Strings parts = split(program_name(command.program), '-');
  // A suffix may follow the tool's name: gcc-12, g++-posix.
  while (!parts.empty() && tool_of(parts.back()) == Tool::unknown) parts.pop_back();
  if (parts.size() < 3) return "";
  parts.pop_back();
  return join(parts, "-");
}

std::string native_triple(const std::string& architecture) {
  if (architecture == "x86") return "i386-linux-gnu";
  return architecture == "arm64" ? "aarch64-linux-gnu" : "x86_64-linux-gnu";
}

void add_gcc_directories(const Workspace& workspace, const std::string& prefix,
                         const std::string& triple, std::string_view multilib,
                         Strings& directories) {
  for (const std::string_view gcc : {"/lib/gcc", "/lib/gcc-cross"}) {
    const std::string machine =
        triple.substr(0, triple.find('-')) + (contains(triple, "mingw") ? "*mingw*" : "*linux*");
    for (const std::string& target : workspace.subdirectories(prefix + std::string(gcc), machine)) {
      Strings versions = workspace.subdirectories(target);
      const auto number = [](const std::string& path) {
        return Version::in(file_name(path)).value_or(Version()).parts;
      };
      std::stable_sort(
          versions.begin(), versions.end(),
          [&](const std::string& a, const std::string& b) { return number(a) > number(b); });
      for (const std::string& version : versions)
        add_existing(workspace, version + std::string(multilib), directories);
    }
  }
}

}  // namespace

std::string variable_for(const Command& command, const Workspace& workspace,
                         const std::string& name) {
  for (auto word = command.launchers.rbegin(); word != command.launchers.rend(); ++word) {
    if (word->starts_with(name + "=")) return word->substr(name.size() + 1);
  }
  return workspace.files().variable(name);
}

Strings given_directories(const Command& command, const Workspace& workspace) {
  Strings named = command.values(ArgumentKind::library_directory);
  const auto add = [&](const Strings& more) {
    named.insert(named.end(), more.begin(), more.end());
  };
  if (command.is_msvc()) {
    Strings extra = split_words(
        variable_for(command, workspace, "LINK") + " " + variable_for(command, workspace, "_LINK_"),
        Quoting::windows);
    extra.insert(extra.begin(), "link");
    add(parse_command(extra).values(ArgumentKind::library_directory));
    add(split(variable_for(command, workspace, "LIB"), ';'));
    // link.exe looks in the working folder first.
    named.insert(named.begin(), ".");
  } else if (!command.is_linker()) {
    const std::string list = variable_for(command, workspace, "LIBRARY_PATH");
    add(split(list, contains(list, ";") || contains(list, ":\\") ? ';' : ':'));
  }
  Strings directories;
  for (std::string& directory : named) {
    // -L=/usr/lib is relative to the sysroot.
    if (directory.starts_with('='))
      directory.replace(0, 1, command.value_of({"--sysroot", "-sysroot"}));
    add_existing(workspace, directory, directories);
  }
  return directories;
}

Strings implicit_directories(const Command& command, ToolFamily family,
                             const Workspace& workspace) {
  Strings directories;
  if (family == ToolFamily::msvc) return directories;
  const std::string prefix = prefix_of(workspace, command.program, true);
  if (command.tool == Tool::nvcc) {
    for (const std::string_view below : {"/lib64", "/lib64/stubs", "/lib"}) {
      add_existing(workspace, prefix + std::string(below), directories);
    }
  }
  const std::string sysroot = command.value_of({"--sysroot", "-sysroot"});
  const std::string requested = requested_architecture(command);
  const std::string architecture = requested.empty() ? host_architecture() : requested;
  const bool is_multilib = command.has({"-m32"}) && host_architecture() == "x86-64";
  std::string triple = triple_of(command);
  if (!triple.empty() && sysroot.empty()) {
    add_gcc_directories(workspace, prefix, triple, "", directories);
    for (const std::string_view below : {"/lib", "/sysroot/usr/lib", "/sysroot/usr/lib64"}) {
      add_existing(workspace, prefix + "/" + triple + std::string(below), directories);
    }
  }
  if (family == ToolFamily::mingw) {
    if (prefix != "/usr") add_existing(workspace, prefix + "/lib", directories);
    return directories;
  }
  if (!command.is_linker()) {
    add_gcc_directories(workspace, sysroot + "/usr",
                        native_triple(is_multilib ? "x86-64" : architecture),
                        is_multilib ? "/32" : "", directories);
  }
  if (triple.empty()) triple = native_triple(architecture);
  for (const std::string_view root : {"/usr", "", "/usr/local"}) {
    for (const std::string& lib :
         {"/lib/" + triple, std::string(is_multilib ? "/lib32" : "/lib64"), std::string("/lib")}) {
      add_existing(workspace, sysroot + std::string(root) + lib, directories);
    }
  }
  return directories;
}

Strings torch_packages(const Workspace& workspace, const std::string& interpreter) {
  const Files& files = workspace.files();
  Strings prefixes = {prefix_of(workspace, interpreter.empty() ? "python3" : interpreter, false)};
  if (interpreter.empty()) {
    prefixes.insert(prefixes.begin(),
                    {files.variable("VIRTUAL_ENV"), files.variable("CONDA_PREFIX")});
    prefixes.emplace_back("/usr");
  } else {
    prefixes.push_back(
        prefix_of(workspace, interpreter, true));  // A venv may see the system's packages.
  }
  prefixes.insert(prefixes.end(), {files.variable("HOME") + "/.local", "/usr/local"});
  Strings packages;
  for (const std::string& directory : files.path_list("PYTHONPATH"))
    add_existing(workspace, directory + "/torch", packages);
  for (const std::string& prefix : prefixes) {
    if (prefix.empty()) continue;
    add_existing(workspace, prefix + "/Lib/site-packages/torch", packages);
    for (const std::string& python : workspace.subdirectories(prefix + "/lib", "python3*")) {
      add_existing(workspace, python + "/site-packages/torch", packages);
      add_existing(workspace, python + "/dist-packages/torch", packages);
    }
  }
  return packages;
}

Strings toolkit_prefixes(const Workspace& workspace) {
  const Files& files = workspace.files();
  const std::string conda = files.variable("CONDA_PREFIX");
  Strings prefixes;
  for (const std::string& prefix :
       {files.variable("CUDA_HOME"), files.variable("CUDA_PATH"),
        prefix_of(workspace, "nvcc", false), std::string("/usr/local/cuda"),
        std::string("/opt/cuda"), conda, conda.empty() ? "" : conda + "/Library"}) {
    if (prefix != "/usr") add_existing(workspace, prefix, prefixes);
  }
  // conda-forge has CUDA's headers and static libraries only there.
  for (const std::string& prefix : Strings(prefixes)) {
    for (const std::string& target : workspace.subdirectories(prefix + "/targets")) {
      if (contains(file_name(target), "x86_64") == (host_architecture() == "x86-64"))
        add_once(prefixes, target);
    }
  }
  for (const std::string& torch : torch_packages(workspace)) {
    add_once(prefixes, torch);
    for (const std::string& wheel :
         workspace.subdirectories(join_path(directory_of(torch), "nvidia"))) {
      add_once(prefixes, wheel);
    }
  }
  return prefixes;
}

std::string requested_architecture(const Command& command) {
  if (const Argument* bits = command.last({"-m32", "-m64", "/m32"}); bits != nullptr) {
    if (bits->name != "-m64") return "x86";
  }
  const std::string name =
      to_lower(command.value_of({"/machine"}) + triple_of(command) +
               (command.tool == Tool::nvcc ? "" : command.value_of({"-m", "-arch"})));
  if (contains(name, "x86_64") || is_one_of(name, {"x64", "amd64"}) || contains(name, "i386pep"))
    return "x86-64";
  if (contains(name, "86")) return "x86";
  if (contains(name, "aarch64") || contains(name, "arm64")) return "arm64";
  return name.starts_with("arm") ? "arm" : "";
}

std::string host_architecture() {
#if defined(__aarch64__) || defined(_M_ARM64)
  return "arm64";
#elif defined(__x86_64__) || defined(_M_X64)
  return "x86-64";
#else
  return "";
#endif
}

}  // namespace linkdoctor
