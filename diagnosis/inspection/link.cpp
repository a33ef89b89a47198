// A command does not list the files that the linker reads. -lz is a search, libc.so is a script
// that names other files, and an MSVC object asks for libraries with /DEFAULTLIB. This expands all
// of them into one list, with an input's position standing for its place on the line.
//
// A command's input that is not found stays in the list with an empty path, so that a message can
// be traced to it. A source with no object to read is left out. The list does not change after
// construction: other code keeps pointers into it, and compares them to tell the order.
#include "diagnosis/inspection/link.h"

#include "common/glob.h"
#include "common/paths.h"
#include "diagnosis/inspection/search_path.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

constexpr size_t deepest_script = 4;

Strings file_names_for(std::string_view spelling, ToolFamily family, bool static_only) {
  if (strip_prefix(spelling, "-l:") || !strip_prefix(spelling, "-l"))
    return {std::string(spelling)};
  const std::string name(spelling);
  const std::string lib = "lib" + name;
  if (family == ToolFamily::msvc) return {name + ".lib"};
  if (static_only)
    return family == ToolFamily::mingw ? Strings{lib + ".a", name + ".lib"} : Strings{lib + ".a"};
  if (family == ToolFamily::mingw) {
    return {lib + ".dll.a", name + ".dll.a", lib + ".a",
            name + ".lib",  lib + ".dll",    name + ".dll"};
  }
  return {lib + (family == ToolFamily::macos ? ".dylib" : ".so"), lib + ".a"};
}

std::string with_lib_suffix(const std::string& name) {
  return file_extension(name) == ".lib" ? name : name + ".lib";
}

}  // namespace

std::string describe_target(const Module& module) {
  const std::string_view format = module.format == ObjectFormat::elf      ? " ELF"
                                  : module.format == ObjectFormat::coff   ? " COFF"
                                  : module.format == ObjectFormat::mach_o ? " Mach-O"
                                                                          : "";
  return module.architecture + std::string(format);
}

bool is_offered(const BinarySymbol& symbol, BinaryKind kind) {
  const bool is_image = kind == BinaryKind::shared_library || kind == BinaryKind::executable;
  return symbol.defined && !symbol.local && !(is_image && symbol.hidden);
}

Link::Link(Workspace& workspace, const Command& command, ToolFamily family,
           const BinaryQuery& query)
    : workspace_(workspace),
      command_(command),
      family_(family),
      given_(given_directories(command, workspace)),
      implicit_(implicit_directories(command, family, workspace)),
      format_(is_windows(family)            ? ObjectFormat::coff
              : family == ToolFamily::macos ? ObjectFormat::mach_o
                                            : ObjectFormat::elf) {
  settle_architecture();
  bool static_only = command.has({"-static"});
  for (const Argument& argument : command.arguments) {
    if (is_one_of(argument.name, {"-Bstatic", "-dn"})) static_only = true;
    if (is_one_of(argument.name, {"-Bdynamic", "-dy"})) static_only = false;
    LinkInput input{.spelling = argument.value, .static_only = static_only};
    if (argument.kind == ArgumentKind::library) {
      input.spelling = command.is_msvc() ? with_lib_suffix(argument.value) : "-l" + argument.value;
    } else if (argument.kind == ArgumentKind::source) {
      const auto& compiled = workspace.inspector().compiled_sources;
      // cl.exe leaves its objects in the working folder.
      const std::string kept =
          command.is_msvc() ? workspace.full(std::string(file_stem(argument.value)) + ".obj") : "";
      input.source = argument.value;
      input.path = compiled.contains(argument.value) ? compiled.at(argument.value) : kept;
      if (input.path.empty() || !workspace.has_file(input.path)) {
        is_complete_ = false;
        continue;
      }
    } else if (argument.kind != ArgumentKind::input) {
      // A response file that was not expanded may hold more inputs.
      is_complete_ &= !argument.value.starts_with('@');
      continue;
    } else if (command.is_msvc() && add_objects_meant_by(input.spelling, query)) {
      continue;
    }
    add(std::move(input), query, 0);
  }
  if (command.is_msvc()) add_default_libraries(query);
}

Link::Link(Workspace& workspace, const Strings& paths, const BinaryQuery& query)
    : workspace_(workspace), is_load_(true) {
  for (const std::string& path : paths)
    add({.spelling = std::string(file_name(path)), .path = path}, query, 0);
  if (!inputs_.empty() && !inputs_.front().binary.modules.empty()) {
    architecture_ = inputs_.front().binary.modules.front().architecture;
    format_ = inputs_.front().binary.modules.front().format;
  }
  family_ = format_ == ObjectFormat::coff ? ToolFamily::msvc : ToolFamily::gnu;
  implicit_ = implicit_directories(command_, family_, workspace);
}

// A native GNU driver builds for its own machine. The other tools follow their first object.
void Link::settle_architecture() {
  architecture_ = requested_architecture(command_);
  const bool is_native = split(program_name(command_.program), '-').size() < 3 &&
                         !command_.has({"--target", "-target"});
  if (architecture_.empty() && is_native && !command_.is_msvc() && !command_.is_linker() &&
      !is_windows(family_)) {
    architecture_ = host_architecture();
  }
  for (const std::string& input : command_.values(ArgumentKind::input)) {
    if (!architecture_.empty()) break;
    const Binary binary = workspace_.read_header(input);
    if (binary.kind == BinaryKind::object && fits(binary) && !binary.modules.empty()) {
      architecture_ = binary.modules.front().architecture;
    }
  }
}

void Link::add(LinkInput input, const BinaryQuery& query, size_t depth) {
  if (input.path.empty()) input.path = resolve(input.spelling, input.static_only);
  if (!input.path.empty()) {
    input.binary = workspace_.read(input.path, query);
    identities_.insert(workspace_.identity(input.path));
  }
  const auto& modules = input.binary.modules;
  // An object compiled with /GL shows no symbols, so it may define anything.
  is_complete_ &= (!input.path.empty() || !input.requested_by.empty()) &&
                  std::none_of(modules.begin(), modules.end(),
                               [](const Module& each) { return each.lto == Lto::msvc; });
  // What a script names keeps the script's spelling: that is the word on the command.
  const LinkInput script{input.spelling, input.path, "", "", input.static_only};
  const Strings named = input.binary.script_inputs;
  inputs_.push_back(std::move(input));
  for (size_t i = 0; depth < deepest_script && i < named.size(); ++i) {
    const bool is_bare = !named[i].starts_with("-l") && file_name(named[i]) == named[i];
    LinkInput member{script.spelling,
                     resolve((is_bare ? "-l:" : "") + named[i], script.static_only), script.path};
    if (!member.path.empty()) add(std::move(member), query, depth + 1);
  }
}

// link.exe expands wildcards itself, and takes a name without a suffix for an object's.
bool Link::add_objects_meant_by(const std::string& spelling, const BinaryQuery& query) {
  Strings paths;
  if (spelling.find_first_of("*?") != std::string::npos) {
    const std::string folder = workspace_.full(replace_all(directory_of(spelling), "\\", "/"));
    for (const DirectoryEntry& entry : workspace_.files().list(folder)) {
      if (glob_matches(to_lower(file_name(spelling)), to_lower(entry.name)))
        paths.push_back(join_path(folder, entry.name));
    }
  } else if (file_extension(spelling).empty()) {
    paths = {resolve(spelling + ".obj", false)};
    std::erase(paths, "");
  }
  for (const std::string& path : paths) add({.spelling = spelling, .path = path}, query, 0);
  return !paths.empty();
}

void Link::add_default_libraries(const BinaryQuery& query) {
  const std::string variables = variable_for(command_, workspace_, "LINK") + " " +
                                variable_for(command_, workspace_, "_LINK_");
  for (const std::string& word : split_words(variables, Quoting::windows)) {
    if (file_extension(word) == ".lib" && !contains(word, ":"))
      add({.spelling = word, .requested_by = "LINK"}, query, 0);
  }
  std::unordered_set<std::string> seen;
  for (const Argument& argument : command_.arguments) {
    if (argument.name == "/nodefaultlib" && argument.value.empty()) return;
    if (argument.name == "/nodefaultlib") seen.insert(to_lower(with_lib_suffix(argument.value)));
  }
  // The list grows meanwhile, as a default library may ask for others.
  for (size_t i = 0; i < inputs_.size(); ++i) {
    Strings names;
    for (const Module& module : inputs_[i].binary.modules) {
      for (const std::string& name : module.default_libraries)
        add_once(names, with_lib_suffix(name));
    }
    for (const std::string& name : names) {
      if (!seen.insert(to_lower(name)).second || find(name) != nullptr) continue;
      add({.spelling = name, .requested_by = inputs_[i].path}, query, 0);
    }
  }
}

Strings Link::candidates_for(std::string_view spelling, bool static_only) const {
  const bool is_searched =
      spelling.starts_with("-l") || (command_.is_msvc() && file_name(spelling) == spelling);
  if (!is_searched) {
    return workspace_.type(spelling) == FileType::missing ? Strings()
                                                          : Strings{workspace_.full(spelling)};
  }
  Strings found;
  const Strings names = file_names_for(spelling, family_, static_only);
  for (const Strings* directories : {&given_, &implicit_}) {
    for (const std::string& directory : *directories) {
      for (const std::string& name : names) {
        std::string path = join_path(directory, name);
        if (workspace_.has_file(path)) found.push_back(std::move(path));
      }
    }
  }
  return found;
}

// GNU ld and gold pass over a library for another machine. If there is no other, it is the one to
// talk about.
std::string Link::resolve(std::string_view spelling, bool static_only) const {
  const Strings found = candidates_for(spelling, static_only);
  const bool skips = !command_.is_msvc() && command_.value_of({"-fuse-ld"}) != "lld";
  for (size_t i = 0; skips && found.size() > 1 && i < found.size(); ++i) {
    if (fits(workspace_.read_header(found[i]))) return found[i];
  }
  return found.empty() ? "" : found.front();
}

bool Link::fits(const Module& module) const {
  const bool same_format = module.format == ObjectFormat::none || format_ == ObjectFormat::none ||
                           module.format == format_;
  return same_format && (module.architecture.empty() || architecture_.empty() ||
                         module.architecture == architecture_);
}

bool Link::fits(const Binary& binary) const {
  return binary.modules.empty() || std::any_of(binary.modules.begin(), binary.modules.end(),
                                               [&](const Module& module) { return fits(module); });
}

const LinkInput* Link::find(std::string_view name) const {
  name = without_member(name);
  if (name.empty()) return nullptr;
  const std::string path = normal_path(workspace_.full(name));
  const LinkInput* namesake = nullptr;
  for (const LinkInput& input : inputs_) {
    if (input.spelling == name || (!input.path.empty() && normal_path(input.path) == path))
      return &input;
    const bool same_name = equals_ignoring_case(file_name(input.path), file_name(name)) ||
                           (input.spelling.starts_with("-l") && input.spelling.substr(2) == name);
    if (same_name && namesake == nullptr) namesake = &input;
  }
  return namesake;
}

bool Link::has_file(const std::string& path) const {
  return identities_.contains(workspace_.identity(path));
}

std::string Link::spelling_for(const std::string& path) const {
  const std::string by_name =
      family_ == ToolFamily::msvc ? std::string(file_name(path)) : "-l" + library_name(path);
  const bool static_only = command_.has({"-static"});
  const std::string found = resolve(by_name, static_only);
  // libz.so may be a link to, or a script for, libz.so.1; and it stands for the libz.a beside it.
  const bool is_found =
      !found.empty() &&
      (workspace_.identity(found) == workspace_.identity(path) ||
       (workspace_.identity(directory_of(found)) == workspace_.identity(directory_of(path)) &&
        !has_file(found) && workspace_.read_header(found).kind != BinaryKind::text));
  return is_found ? by_name : workspace_.shown(path);
}

std::string Link::shown(const LinkInput& input) const {
  if (!input.source.empty()) return input.source;
  return input.path.empty() ? input.spelling : workspace_.shown(input.path);
}

const Contents& Link::contents(const std::string& path) const {
  const auto [known, is_new] = contents_.try_emplace(path);
  if (!is_new) return known->second;
  Binary binary = workspace_.read(path, {.local_symbols = false});
  for (Module& module : binary.modules) {
    for (BinarySymbol& symbol : module.symbols) {
      Contents& names = known->second;
      if (symbol.defined && !is_offered(symbol, binary.kind)) continue;
      (!symbol.defined ? names.needed
       : symbol.weak   ? names.weak
                       : names.defined)
          .insert(std::move(symbol.name));
    }
  }
  return known->second;
}

}  // namespace linkdoctor
