#include "diagnosis/audit/export_macro.h"

#include "common/paths.h"
#include "common/pattern.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

// Of the macros for exporting that the project's headers define: the one that is named after the
// library, or the only one.
std::string macro_in_headers(const std::string& library, Workspace& workspace) {
  const std::string prefix = replace_all(to_upper(library_name(library)), "-", "_") + "_";
  static const Pattern defined(
      R"(#\s*define\s+(\w+)\s+(?:__declspec\s*\(\s*dllexport|__attribute__\s*\(\(\s*visibility\s*\("default))");
  constexpr size_t largest_header = size_t{256} << 10;
  Strings macros;
  for (const std::string& path : workspace.tree().sources) {
    if (!is_header_name(path) || !workspace.budget().allows_file()) continue;
    const std::string text = workspace.text(path, largest_header);
    const auto match = defined.search(text);
    if (!match) continue;
    std::string macro((*match)[1]);
    if (macro.starts_with(prefix)) return macro;
    add_once(macros, macro);
  }
  return macros.size() == 1 ? macros.front() : "";
}

}  // namespace

// A listing's own file name says nothing.
std::string name_of_library(const NamedBinary& library) {
  const std::string_view file = file_name(library.path);
  const auto& modules = library.binary.modules;
  const bool is_listing = !modules.empty() && modules.front().architecture.empty();
  return is_listing && !modules.front().soname.empty() ? modules.front().soname : std::string(file);
}

std::string export_macro_for(const ExportInputs& inputs, const ExportAudit& audit,
                             const LibraryTable& table, Workspace& workspace) {
  const Strings names = {
      inputs.library.path, std::string(file_stem(inputs.library.path)),
      inputs.library.binary.modules.empty() ? "" : inputs.library.binary.modules.front().soname};
  for (const std::string& name : names) {
    const Library* library = name.empty() ? nullptr : table.by_file(name);
    if (library != nullptr && !library->value("export_macro").empty())
      return std::string(library->value("export_macro"));
  }
  // Where the name says nothing, the symbols may.
  for (const auto& [name, scope] : audit.scopes) {
    const Library* library = table.by_symbol(scope.missing.front().first, ToolFamily::gnu);
    if (library != nullptr && !library->value("export_macro").empty())
      return std::string(library->value("export_macro"));
  }
  const std::string own = macro_in_headers(name_of_library(inputs.library), workspace);
  return !own.empty()       ? own
         : audit.is_windows ? "__declspec(dllexport)"
                            : "__attribute__((visibility(\"default\")))";
}

}  // namespace linkdoctor
