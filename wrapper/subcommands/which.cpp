#include "common/input_error.h"
#include "diagnosis/audit/providers.h"
#include "diagnosis/report/inert.h"
#include "wrapper/subcommands/binary_input.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

// The search is that of this system's usual linker, given the user's folders.
Command plain_link(const Strings& directories, const Workspace& workspace) {
  Strings argv = {on_windows ? "link" : "cc"};
  for (const std::string& directory : directories) {
    if (workspace.type(directory) != FileType::directory)
      throw InputError("cannot search '" + inert(directory) + "': it is not a folder");
    argv.push_back((on_windows ? "/libpath:" : "-L") + directory);
  }
  return parse_command(argv);
}

}  // namespace

int run_which(const WhichArguments& arguments, const Options& options) {
  require_llvm("which");
  for (const std::string& name : arguments.symbols) {
    if (trim(name).empty()) throw InputError("a symbol's name cannot be empty");
  }
  const Invocation& invocation = Invocation::begin(options);
  Inspector inspector(local_files());
  Workspace& workspace = inspector.workspace("");
  const auto searches =
      find_providers(arguments.symbols, plain_link(arguments.directories, workspace), workspace,
                     invocation.knowledge.libraries());
  write_output(invocation.reporter.print(searches));
  Report limits;
  limits.note_limits(inspector.budget().limits());
  for (const Text& note : limits.notes) invocation.warn(note);
  const auto is_nowhere = [](const SymbolSearch& search) { return search.providers.empty(); };
  return std::any_of(searches.begin(), searches.end(), is_nowhere) ? 1 : 0;
}

}  // namespace linkdoctor
