#include "common/paths.h"
#include "diagnosis/inspection/missing_input.h"
#include "diagnosis/probes/step_files.h"

namespace linkdoctor {
namespace {

// A copy of a shared library that has the symbol version which the one in use lacks.
MissingFacts find_newer_copy(const Diagnostic& message, const LinkContext& context) {
  const Workspace& workspace = context.link.workspace();
  for (const Place* place : context.places.all()) {
    if (file_name(place->path) != file_name(message.field("library"))) continue;
    const Binary binary =
        workspace.read(place->path, {.wanted = [](std::string_view) { return false; }});
    if (binary.modules.empty() || !context.link.fits(binary)) continue;
    if (!has_item(binary.modules.front().defined_versions, message.field("version"))) continue;
    return {.state = MissingState::elsewhere,
            .found = workspace.shown(place->path),
            .directory = normal_path(directory_of(place->path))};
  }
  return {MissingState::nowhere};
}

MissingFacts missing_facts(StepFiles& files, const Diagnostic& message) {
  const OpenedLink* opened = files.opened();
  if (opened == nullptr) return {};
  const LinkContext& context = opened->context();
  if (message.id == "load-version-not-found") return find_newer_copy(message, context);
  if (is_one_of(message.id, {"needed-not-found", "load-library-not-found"}))
    return find_needed_library(message.field("library"), context);
  return find_missing_input(
      message.field(message.id == "skipping-incompatible" ? "library" : "file"), context);
}

}  // namespace

void add_missing_probe(StepFiles& files, Probes& probes) {
  probes.add([&files](const Diagnostic& message) { return missing_facts(files, message); });
}

}  // namespace linkdoctor
