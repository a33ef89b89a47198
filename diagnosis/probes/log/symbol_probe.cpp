#include <set>
#include "common/paths.h"
#include "diagnosis/probes/log/probes.h"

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
    for (const std::string& input : step.command.values(ArgumentKind::input)) add_object(input);
    for (const Diagnostic& message : step.failure.diagnostics) {
      add_object(message.field("origin"));
      if (message.role == Role::follow_on) add_output(message.field("origin"));
    }
    add_output(step.output);
    names.insert(squeezed(step.target));
  }

  void add_object(std::string_view path) {
    if (is_object_name(path)) names.insert(squeezed(file_name(path)));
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

class SymbolProbe {
 public:
  explicit SymbolProbe(const Step& step) : step_(step) {}

  SymbolFacts operator()(const Diagnostic& message) {
    const Symbol* symbol = step_.names.symbol(message);
    if (symbol == nullptr) return {};
    const Library* library = step_.names.library(message);
    return {.name = symbol->name,
            .mangled = symbol->mangled,
            .plain = symbol->plain,
            .base = symbol->base,
            .scope = symbol->scope,
            .root = std::string(symbol->root()),
            .parameters = symbol->parameters,
            .template_arguments = symbol->template_arguments,
            .convention = symbol->convention,
            .version =
                symbol->version.empty() ? std::string(message.field("version")) : symbol->version,
            .language = symbol->is_cxx() ? "c++" : "c",
            .kind = symbol->kind,
            .imported = symbol->imported,
            .is_virtual = symbol->is_virtual,
            .static_member = symbol->is_static_member,
            .is_template = symbol->is_template,
            .string_abi = symbol->string_abi,
            .owner = is_projects_own(*symbol, library) ? "project"
                     : library != nullptr              ? "library"
                                                       : ""};
  }

 private:
  bool is_projects_own(const Symbol& symbol, const Library* library) {
    // In a library's namespace, a short name such as Node or cuda matches an object by chance.
    const size_t shortest = library != nullptr ? 8 : 3;
    if (library != nullptr && (!symbol.imported || library->value("export_macro").empty()))
      return false;
    if (!project_) project_.emplace(step_);
    const bool is_class = symbol.is_of_class();
    for (const std::string& part :
         split(is_class || symbol.scope.empty() ? symbol.plain : symbol.scope, ':')) {
      const std::string name = squeezed(part);
      if (name.size() < shortest || !project_->names.contains(name)) continue;
      if (library == nullptr || !contains(join(library->values("symbols"), " "), part)) return true;
    }
    return false;
  }

  const Step& step_;
  std::optional<ProjectNames> project_;
};

}  // namespace

void add_symbol_probe(const Step& step, Probes& probes) {
  probes.add(SymbolProbe(step));
}

}  // namespace linkdoctor
