#include "common/input_error.h"
#include "diagnosis/audit/load_check.h"
#include "diagnosis/inspect.h"
#include "diagnosis/report/inert.h"
#include "wrapper/subcommands/binary_input.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

void require_loadable(Loader& loader, const Workspace& workspace, const std::string& path) {
  require_file(workspace, path);
  const Image& image = loader.image(path);
  if (!image.is_loadable())
    refuse_kind(path, image.binary, "a shared library, a Python extension or a program");
  if (image.module().format == ObjectFormat::mach_o) {
    throw InputError("'" + inert(path) +
                     "' is a Mach-O file; check knows the ELF and Windows loaders only");
  }
}

// pyenv's and asdf's python is a script, whose symbols say nothing: then Py* is taken on trust.
std::string interpreter_named(const std::string& name, Loader& loader, const Workspace& workspace) {
  if (name.empty()) return "";
  const std::string on_path = workspace.has_file(name) ? "" : workspace.files().find_program(name);
  const std::string path = on_path.empty() ? name : on_path;
  require_file(workspace, path);
  if (workspace.text(path, 2) == "#!") return "";
  require_loadable(loader, workspace, path);
  return workspace.full(path);
}

}  // namespace

int run_check(const CheckArguments& arguments, const Options& options) {
  require_llvm("check");
  Invocation& invocation = Invocation::begin(options);
  Inspector inspector(local_files());
  Workspace& workspace = inspector.workspace("");
  Loader loader(workspace);
  inspector.interpreter = interpreter_named(arguments.python, loader, workspace);
  for (const std::string& library : arguments.with) {
    require_loadable(loader, workspace, library);
    inspector.preloaded.push_back(workspace.full(library));
  }
  for (const std::string& module : arguments.modules) require_loadable(loader, workspace, module);

  Log log;
  Report own;  // What no rule is asked about.
  Strings sound;
  if (!arguments.python.empty() && inspector.interpreter.empty())
    own.notes.push_back(phrase("check-python-script", {{"python", arguments.python}}));
  for (const std::string& module : arguments.modules) {
    const std::vector<Dependency> loaded = loader.resolve(module);
    if (arguments.tree) {
      const std::vector<Text> rows = dependency_tree(loaded, workspace);
      own.listing.insert(own.listing.end(), rows.begin(), rows.end());
    }
    std::optional<Failure> other_python =
        inspector.interpreter.empty()
            ? std::nullopt
            : find_other_python(loader.image(module), loader.image(inspector.interpreter),
                                workspace);
    LoadForecast forecast = predict_load(loaded, workspace);
    const Strings& late = forecast.late_symbols;
    if (other_python) {
      log.failures.push_back(std::move(*other_python));
    } else if (!forecast.failure.diagnostics.empty()) {
      log.failures.push_back(std::move(forecast.failure));
    } else if (!late.empty()) {
      own.notes.push_back(phrase("check-late", {{"module", module}, {"symbols", listed(late)}}));
    } else {
      sound.push_back(module);
    }
  }
  if (!sound.empty()) own.notes.push_back(phrase("check-loads", {{"module", listed(sound)}}));

  Report report = inspect(invocation.inquiry(log), inspector);
  for (Finding& finding : report.findings) finding.errors.lines.clear();
  report.notes.insert(report.notes.end(), own.notes.begin(), own.notes.end());
  report.listing = std::move(own.listing);
  return invocation.finish(report);
}

}  // namespace linkdoctor
