// A build that does not print its commands leaves no link to read. The objects that its errors name
// still show where the project is, and whether a well-known name is its own.
#include "common/paths.h"
#include "diagnosis/inspection/ownership.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

struct SilentLink {
  explicit SilentLink(Step& step) {
    Workspace* workspace = step.workspace();
    if (workspace == nullptr || step.command().tool != Tool::unknown) return;
    Strings argv = {"cc"};
    std::vector<const Symbol*> symbols;
    for (const Diagnostic& message : step.failure().diagnostics) {
      if (const Symbol* symbol = step.symbol(message)) symbols.push_back(symbol);
      const std::string_view origin = without_member(message.field("origin"));
      if (!origin.empty() && origin != argv.back() && workspace->has_file(origin))
        add_once(argv, origin);
    }
    if (argv.size() == 1) return;
    const BinaryQuery nothing{.wanted = [](std::string_view) { return false; }};
    link.emplace(*workspace, parse_command(argv), step.platform(), nothing);
    project.emplace(*link, places.emplace(*link), std::move(symbols));
    ownership.emplace(*project, step.knowledge().libraries());
  }

  std::optional<Link> link;
  std::optional<Places> places;
  std::optional<Project> project;
  std::optional<Ownership> ownership;
};

void answer(Step& step, const Diagnostic& message, Answers& answers) {
  const Symbol* symbol = step.symbol(message);
  SilentLink& silent = step.memo<SilentLink>();
  if (symbol == nullptr || !silent.project || !silent.ownership) return;
  if (!silent.ownership->is_projects(*symbol) || silent.ownership->rival_of(*symbol) != nullptr)
    return;
  answers.set_flag("symbol", true);
  answers.set_list("defined", places_of(silent.project->sites(*symbol).definitions));
}

}  // namespace

Probe own_probe() {
  return {"own", {"symbol", "defined"}, answer, Cost::sources};
}

}  // namespace linkdoctor
