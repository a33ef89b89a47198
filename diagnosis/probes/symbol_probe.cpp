#include <array>
#include <set>

#include "common/paths.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

// Equal for _ListNestedTensor and list_nested_tensor.cpp.obj.
std::string squeezed(std::string_view name) {
  std::string result;
  for (const char c : to_lower(name.substr(0, name.find('.')))) {
    if (is_letter(c) || is_digit(c)) result += c;
  }
  return result;
}

// What the project calls its own objects and its output.
struct ProjectNames {
  explicit ProjectNames(const Step& step) {
    for (const std::string& input : step.command().values(ArgumentKind::input)) add_object(input);
    for (const Diagnostic& message : step.failure().diagnostics) {
      add_object(message.field("origin"));
      if (message.role == Role::follow_on) add_output(message.field("origin"));
    }
    add_output(step.output());
    names.insert(squeezed(step.target()));
  }

  void add_object(std::string_view path) {
    if (is_one_of(file_extension(path), {".o", ".obj"})) names.insert(squeezed(file_name(path)));
  }

  // A Python extension is often just _C, inside its package.
  void add_output(std::string_view path) {
    names.insert(squeezed(library_name(path)));
    if (contains(path, ".pyd") || contains(path, ".cpython-")) {
      names.insert(squeezed(file_name(directory_of(path))));
    }
  }

  std::set<std::string> names;
};

bool is_projects_own(Step& step, const Symbol& symbol, const Library* library) {
  // In a library's namespace, a short name such as Node or cuda matches an object by chance.
  const size_t shortest = library != nullptr ? 8 : 3;
  if (library != nullptr && (!symbol.imported || library->value("export_macro").empty()))
    return false;
  const bool is_class = symbol.is_of_class();
  for (const std::string& part :
       split(is_class || symbol.scope.empty() ? symbol.plain : symbol.scope, ':')) {
    const std::string name = squeezed(part);
    if (name.size() < shortest || !step.memo<ProjectNames>().names.contains(name)) continue;
    if (library == nullptr || !contains(join(library->values("symbols"), " "), part)) return true;
  }
  return false;
}

void answer(Step& step, const Diagnostic& message, Answers& answers) {
  static constexpr std::array<std::string_view, 7> kinds = {
      "", "function", "constructor", "destructor", "data", "vtable", "typeinfo"};
  const Symbol* symbol = step.symbol(message);
  if (symbol == nullptr) return;
  answers.set("plain", symbol->plain);
  answers.set_flag("imported", symbol->imported);
  answers.set("language", symbol->is_cxx() ? "c++" : "c");
  answers.set("kind", kinds.at(static_cast<size_t>(symbol->kind)));
  answers.set("name", symbol->name);
  answers.set("mangled", symbol->mangled);
  answers.set("base", symbol->base);
  answers.set("scope", symbol->scope);
  answers.set("root", symbol->root());
  answers.set("parameters", symbol->parameters);
  answers.set("template_arguments", symbol->template_arguments);
  answers.set("convention", symbol->convention);
  answers.set("version", symbol->version.empty() ? message.field("version") : symbol->version);
  answers.set("string_abi", symbol->string_abi);
  answers.set_flag("virtual", symbol->is_virtual);
  answers.set_flag("static_member", symbol->is_static_member);
  answers.set_flag("template", symbol->is_template);
  const Library* library = step.library(message);
  answers.set("owner", is_projects_own(step, *symbol, library) ? "project"
                       : library != nullptr                    ? "library"
                                                               : "");
}

}  // namespace

Probe symbol_probe() {
  return {"symbol",
          split("name mangled plain base scope root parameters template_arguments convention "
                "version language kind imported virtual static_member template string_abi owner",
                ' '),
          answer};
}

}  // namespace linkdoctor
