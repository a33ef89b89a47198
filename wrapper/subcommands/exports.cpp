#include "common/input_error.h"
#include "common/paths.h"
#include "diagnosis/audit/export_report.h"
#include "diagnosis/inspection/link.h"
#include "diagnosis/inspection/project_tree.h"
#include "diagnosis/report/inert.h"
#include "diagnosis/step/step.h"
#include "parsers/binaries/listing.h"
#include "parsers/messages/log_reader.h"
#include "parsers/text/decode.h"
#include "wrapper/subcommands/binary_input.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/console.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

// A saved listing stands for the binary that it lists.
NamedBinary read_input(const Workspace& workspace, const std::string& path) {
  require_file(workspace, path);
  NamedBinary file{path, workspace.read(path, {.local_symbols = false})};
  if (!file.binary.damage.empty()) refuse_kind(path, file.binary, "");
  if (file.binary.modules.empty()) {
    if (auto listed = read_listing(decode_text(workspace.text(path, std::string::npos))))
      file.binary = std::move(*listed);
  }
  for (const Module& module : file.binary.modules) {
    if (module.lto != Lto::msvc) continue;
    throw InputError("'" + inert(path) +
                     "' was compiled with /GL, which hides its symbols; compile it without");
  }
  return file;
}

// Nothing would match, and the library would seem complete. A listing may not show its target.
void require_same_target(const NamedBinary& file, const NamedBinary& library) {
  if (library.binary.modules.empty()) return;
  const Module& wanted = library.binary.modules.front();
  const auto fits = [&](const Module& module) {
    return module.architecture.empty() || wanted.architecture.empty() ||
           (module.format == wanted.format && module.architecture == wanted.architecture);
  };
  const std::vector<Module>& modules = file.binary.modules;
  if (std::any_of(modules.begin(), modules.end(), fits)) return;
  throw InputError("'" + inert(file.path) + "' is for " + describe_target(modules.front()) +
                   ", but '" + inert(library.path) + "' is for " + describe_target(wanted));
}

// A folder stands for the objects below it.
Strings expanded(const Strings& paths, const Workspace& workspace) {
  constexpr size_t deepest = 32;
  Strings files;
  for (const std::string& path : paths) {
    if (workspace.type(path) != FileType::directory) {
      files.push_back(path);
      continue;
    }
    ProjectTree tree;
    list_below(workspace, workspace.full(path), deepest, tree);
    std::erase_if(tree.binaries, [](const std::string& each) { return !is_object_name(each); });
    if (tree.binaries.empty())
      throw InputError("the folder '" + inert(path) + "' has no object files");
    files.insert(files.end(), tree.binaries.begin(), tree.binaries.end());
  }
  return files;
}

bool add_unresolved(const std::string& bytes, const Invocation& invocation, ExportInputs& inputs) {
  const Log log =
      read_log(invocation.knowledge.catalogs(), bytes, {.encoding = invocation.options.encoding});
  const size_t before = inputs.unresolved.size();
  for (const Failure& failure : log.failures) {
    const Step step(failure, logged_command_of(failure), log, invocation.knowledge.libraries());
    for (const Diagnostic& message : failure.diagnostics) {
      const Symbol* symbol = step.names.symbol(message);
      if (symbol != nullptr && is_undefined_symbol(message)) inputs.unresolved.push_back(*symbol);
    }
  }
  return inputs.unresolved.size() > before;
}

ExportInputs read_inputs(const ExportsArguments& arguments, const Invocation& invocation,
                         const Workspace& workspace) {
  ExportInputs inputs{read_input(workspace, arguments.library)};
  const BinaryKind kind = inputs.library.binary.kind;
  if (kind != BinaryKind::shared_library && kind != BinaryKind::import_library &&
      kind != BinaryKind::executable) {
    refuse_kind(arguments.library, inputs.library.binary,
                "a DLL, an import library, a shared library, or a listing of its exports");
  }
  for (const std::string& path : expanded(arguments.objects, workspace)) {
    const NamedBinary& file = inputs.objects.emplace_back(read_input(workspace, path));
    if (file.binary.modules.empty())
      refuse_kind(path, file.binary, "an object, a static library, or a dumpbin or nm listing");
    if (workspace.identity(path) == workspace.identity(arguments.library)) {
      throw InputError("'" + inert(path) +
                       "' is the library itself; --objects takes what it was built from");
    }
    require_same_target(file, inputs.library);
  }
  for (const std::string& path : expanded(arguments.users, workspace)) {
    NamedBinary file = read_input(workspace, path);
    if (!file.binary.modules.empty()) {
      require_same_target(file, inputs.library);
      inputs.users.push_back(std::move(file));
    } else if (!add_unresolved(workspace.text(path, std::string::npos), invocation, inputs)) {
      refuse_kind(path, file.binary,
                  "an object, a dumpbin or nm listing, or a log with undefined symbols");
    }
  }
  return inputs;
}

template <typename Test>
Strings missing_where(const ExportAudit& audit, Test test) {
  Strings names;
  for (const auto& [name, scope] : audit.scopes) {
    for (const auto& [symbol, where] : scope.missing) {
      if (test(*where.raw)) names.push_back(symbol.name);
    }
  }
  return names;
}

void warn_of(const Strings& symbols, const char* key, const Invocation& invocation) {
  if (!symbols.empty()) invocation.warn(phrase(key, {{"symbols", listed(symbols)}}));
}

void emit_definition(const ExportAudit& audit, const ExportChoices& choices,
                     const Invocation& invocation) {
  const auto is_readable = [](const BinarySymbol& raw) { return is_readable_name(raw.name); };
  if (!missing_where(audit, is_readable).empty())
    throw InputError("a .def file needs decorated names; make the listings without nm's -C");
  write_output(module_definition(audit, choices));
  warn_of(missing_where(audit, [](const BinarySymbol& raw) { return raw.data; }), "exports-data",
          invocation);
  if (audit.unnamed_exports > 0) invocation.warn(counted("exports-unnamed", audit.unnamed_exports));
}

void emit_version_script(const ExportAudit& audit, const ExportChoices& choices,
                         const Invocation& invocation) {
  write_output(version_script(audit, choices));
  warn_of(missing_where(audit, [](const BinarySymbol& raw) { return raw.hidden; }),
          "exports-hidden", invocation);
}

}  // namespace

int run_exports(const ExportsArguments& arguments, const Options& options) {
  Invocation& invocation = Invocation::begin(options);
  Inspector inspector(local_files());
  Workspace& workspace = inspector.workspace("");
  const ExportInputs inputs = read_inputs(arguments, invocation, workspace);
  const ExportAudit audit = audit_exports(inputs);
  const ExportChoices choices{arguments.macro, arguments.unused};
  if (arguments.emit.empty())
    return invocation.finish(
        report_exports(inputs, audit, choices, invocation.knowledge, invocation.rules, workspace));
  if (arguments.unused && inputs.users.empty()) {
    throw InputError(
        "--emit with --unused needs the users' objects: a failed link's log does not show which "
        "exports they use");
  }
  (arguments.emit == "def" ? emit_definition : emit_version_script)(audit, choices, invocation);
  return 0;
}

}  // namespace linkdoctor
