// What a fix does, apart from any build system or command: "link this library". The targets in
// remedy/ turn an action into changes. docs/writing-rules.md describes each.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "common/strings.h"

namespace linkdoctor {

struct Advice {};  // Words alone: only a person can carry it out.
struct LinkLibrary {
  std::string library;  // A table id, a name or a path.
};
struct LinkTarget {
  std::string library;  // One of the project's own.
};
struct MoveLibrary {
  std::string library;
};
struct GroupLibraries {};
struct InstallPackage {
  std::string library;  // A table id.
};
struct AddInput {
  std::string file;
};
struct ReplaceInput {
  std::string input;  // As the command spells them.
  std::string with;
};
struct RemoveInput {
  std::string input;  // Its last mention.
};
struct AddSource {
  std::string file;
};
struct AddSourceTo {
  std::string file;
  std::string target;
};
struct AddLibraryDirectory {
  std::string directory;
};
struct AddIncludeDirectory {
  std::string directory;
};
struct DefineMacro {
  std::string macro;  // NAME or NAME=value.
};
struct RemoveMacro {
  std::string macro;
};
struct AddCompileFlag {
  std::string flag;  // Several are parted by blanks.
};
struct AddLinkFlag {
  std::string flag;
};
struct AddCudaFlag {
  std::string flag;
};
struct RemoveFlag {
  std::string flag;
};
struct ReplaceFlag {
  std::string flag;
  std::string with;
};
struct SetSysroot {
  std::string directory;
};
struct UseLinker {
  std::string linker;
};
struct PositionIndependent {};
struct SeparableCompilation {};
struct DeviceLink {};
struct LinkAsCxx {};
struct SetGpuArchitecture {
  std::string architecture;  // 80 or 90a.
};
struct SetCxxStandard {
  std::string standard;
};
struct SetRuntime {
  std::string runtime;  // MD, MDd, MT or MTd.
};
struct SetSubsystem {
  std::string subsystem;
};
struct RunInShell {
  std::string command;  // Quoted already.
};
struct WriteCode {
  std::string text;
};

using Action =
    std::variant<Advice, LinkLibrary, LinkTarget, MoveLibrary, GroupLibraries, InstallPackage,
                 AddInput, ReplaceInput, RemoveInput, AddSource, AddSourceTo, AddLibraryDirectory,
                 AddIncludeDirectory, DefineMacro, RemoveMacro, AddCompileFlag, AddLinkFlag,
                 AddCudaFlag, RemoveFlag, ReplaceFlag, SetSysroot, UseLinker, PositionIndependent,
                 SeparableCompilation, DeviceLink, LinkAsCxx, SetGpuArchitecture, SetCxxStandard,
                 SetRuntime, SetSubsystem, RunInShell, WriteCode>;

// How rule files and rules/tables/actions.toml write one kind of action.
struct ActionKind {
  std::string_view name;
  Strings parameters;
  std::function<Action(Strings)> make;  // From one value for each parameter.
  std::function<Strings(const Action&)> values;
};

std::span<const ActionKind> action_kinds();  // All but Advice, which has no name.
const ActionKind* find_action_kind(std::string_view name);
const ActionKind& kind_of(const Action& action);

}  // namespace linkdoctor
