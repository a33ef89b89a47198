// A build that does not print its commands leaves no link to read. The objects that its errors name
// still show where the project is, and whether a well-known name is its own.
#include <utility>

#include "common/paths.h"
#include "diagnosis/probes/step_files.h"

namespace linkdoctor {
namespace {

// A link of just those objects, none of whose symbols is read.
struct SilentLink {
  SilentLink(const StepFiles& files, const Command& command)
      : link(files.workspace, command, files.step.family,
             {.wanted = [](std::string_view) { return false; }}),
        places(link),
        project(link, places, files.step.names.symbols()),
        ownership(project, files.table) {}

  Link link;
  Places places;
  Project project;
  Ownership ownership;
};

std::shared_ptr<SilentLink> silent_link_of(const StepFiles& files) {
  if (files.step.command.tool != Tool::unknown) return nullptr;
  Strings argv = {"cc"};
  for (const Diagnostic& message : files.step.failure.diagnostics) {
    const std::string_view origin = without_member(message.field("origin"));
    if (!origin.empty() && origin != argv.back() && files.workspace.has_file(origin))
      add_once(argv, origin);
  }
  return argv.size() == 1 ? nullptr : std::make_shared<SilentLink>(files, parse_command(argv));
}

class OwnProbe {
 public:
  explicit OwnProbe(const StepFiles& files) : files_(files) {}

  OwnFacts operator()(const Diagnostic& message) {
    if (!std::exchange(has_looked_, true)) silent_ = silent_link_of(files_);
    const Symbol* symbol = files_.step.names.symbol(message);
    if (symbol == nullptr || silent_ == nullptr || !silent_->ownership.is_projects(*symbol) ||
        silent_->ownership.rival_of(*symbol) != nullptr)
      return {};
    return {true, places_of(silent_->project.sites(*symbol).definitions)};
  }

 private:
  const StepFiles& files_;
  bool has_looked_ = false;
  std::shared_ptr<SilentLink> silent_;
};

}  // namespace

void add_own_probe(StepFiles& files, Probes& probes) {
  probes.add(OwnProbe(files));
}

}  // namespace linkdoctor
