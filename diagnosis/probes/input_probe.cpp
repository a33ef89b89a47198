#include "common/paths.h"
#include "diagnosis/inspection/flavours.h"
#include "diagnosis/inspection/input_problem.h"
#include "diagnosis/inspection/leftovers.h"
#include "diagnosis/inspection/missing_input.h"
#include "diagnosis/probes/inspected_step.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

// An archive, if the message names one: it is the side that may come in another flavour.
const LinkInput* named_input(const Diagnostic& message, const Link& link) {
  const LinkInput* found = nullptr;
  for (const std::string_view key : {"file", "origin", "object"}) {
    const LinkInput* input = link.find(message.field(key));
    if (input != nullptr && (found == nullptr || (found->is_object() && !input->is_object())))
      found = input;
  }
  const std::string text = message.text + join(message.details, "\n");
  for (const LinkInput& input : link.inputs()) {
    const bool is_better = found == nullptr || (found->is_object() && !input.is_object() &&
                                                message.field("file").empty());
    if (is_better && !input.path.empty() && contains(text, file_name(input.path))) found = &input;
  }
  return found;
}

// A linker that trips over a bad file may name another one, or none.
const LinkInput* suspect(const Diagnostic& message, InspectedStep& inspected) {
  const Link& link = inspected.link();
  if (is_undefined_symbol(message)) return link.find(inspected.definition(message).input_file);
  const LinkInput* named = named_input(message, link);
  const bool is_about_a_sound_file = is_one_of(
      message.id, {"needs-pic", "setting-mismatch", "input-not-found", "cannot-open-file"});
  if (is_about_a_sound_file ||
      (named != nullptr && !problem_of(*named, inspected.evidence()).name.empty()))
    return named;
  for (const LinkInput& input : link.inputs()) {
    if (!is_one_of(problem_of(input, inspected.evidence()).name, {"", "no-index"})) return &input;
  }
  return named;
}

struct KnownInputs {
  explicit KnownInputs(const Step&) {}
  std::map<const LinkInput*, Answers> answers;
};

void describe_input(const LinkInput& input, const Evidence& evidence, Answers& answers) {
  const Link& link = evidence.link;
  const InputProblem problem = problem_of(input, evidence);
  answers.set("spelling", input.spelling);
  answers.set("path", link.shown(input));
  answers.set("problem", problem.name);
  answers.set("detail", problem.detail);
  answers.set_flag("object", input.is_object());
  const auto& all = link.inputs();
  const auto is_repeat = [&](const LinkInput& other) {
    return &other != &input && other.is_object() &&
           link.workspace().identity(other.path) == link.workspace().identity(input.path);
  };
  answers.set_flag("repeated", std::any_of(all.begin(), all.end(), is_repeat));
  const auto fits = [&](const LinkInput& other) {
    return other.is_object() && link.fits(other.binary);
  };
  if (problem.name == "wrong-architecture" && input.is_object() &&
      std::none_of(all.begin(), all.end(), fits)) {
    const std::string& architecture = input.binary.modules.front().architecture;
    answers.set("objects_machine", architecture == "x86-64" ? "x64" : architecture);
  }
  if (input.path.empty() || (problem.name.empty() && input.is_object())) return;
  const std::string replacement = replacement_for(input, problem, evidence);
  if (replacement.empty()) return;
  const std::string shown = link.workspace().shown(replacement);
  const std::string spelling = link.spelling_for(replacement);
  answers.set("replacement", shown);
  answers.set("link", spelling == input.spelling ? shown : spelling);
}

void answer_input(Step& step, const Diagnostic& message, Answers& answers) {
  InspectedStep* inspected = InspectedStep::of(step);
  if (inspected == nullptr || (is_undefined_symbol(message) && step.symbol(message) == nullptr))
    return;
  const LinkInput* input = suspect(message, *inspected);
  if (input == nullptr) return;
  const auto [known, is_new] = step.memo<KnownInputs>().answers.try_emplace(input);
  if (is_new) describe_input(*input, inspected->evidence(), known->second);
  answers = known->second;
}

// Two releases of one library on the line: the one that has all that the other has can stay.
void answer_duplicate(Step& step, const Diagnostic& message, Answers& answers) {
  const InspectedStep* inspected = InspectedStep::of(step);
  if (inspected == nullptr) return;
  const Link& link = inspected->link();
  const LinkInput* first = link.find(message.field("object"));
  const LinkInput* second = link.find(message.field("origin"));
  for (const auto& [input, named] :
       {std::pair(first, message.field("object")), {second, message.field("origin")}}) {
    std::string_view member = named.substr(without_member(named).size());
    if (input == nullptr || !strip_prefix(member, "(") || !strip_suffix(member, ")") ||
        !is_stale_member(inspected->evidence().project, *input, member))
      continue;
    answers.set("stale_member", member);
    answers.set("archive", link.shown(*input));
    return;
  }
  if (first == nullptr || second == nullptr || !first->is_archive() || !second->is_archive())
    return;
  if (link.contents(first->path).defined.size() > link.contents(second->path).defined.size())
    std::swap(first, second);
  const auto& fewer = link.contents(first->path).defined;
  const auto& more = link.contents(second->path).defined;
  const auto is_in_both = [&](const std::string& name) { return more.contains(name); };
  if (fewer.size() == more.size() || !std::all_of(fewer.begin(), fewer.end(), is_in_both)) return;
  answers.set("spelling", first->spelling);
  answers.set("lesser", link.shown(*first));
  answers.set("greater", link.shown(*second));
}

// A copy of a shared library that has the symbol version which the one in use lacks.
MissingInput find_newer_copy(const Diagnostic& message, const Evidence& evidence) {
  const Workspace& workspace = evidence.link.workspace();
  for (const Place* place : evidence.places.all()) {
    if (file_name(place->path) != file_name(message.field("library"))) continue;
    const Binary binary =
        workspace.read(place->path, {.wanted = [](std::string_view) { return false; }});
    if (binary.modules.empty() || !evidence.link.fits(binary)) continue;
    if (!has_item(binary.modules.front().defined_versions, message.field("version"))) continue;
    return {.state = "elsewhere",
            .found = workspace.shown(place->path),
            .directory = normal_path(directory_of(place->path))};
  }
  return {"nowhere"};
}

void answer_missing(Step& step, const Diagnostic& message, Answers& answers) {
  const InspectedStep* inspected = InspectedStep::of(step);
  if (inspected == nullptr) return;
  const Evidence& evidence = inspected->evidence();
  const bool is_dependency = is_one_of(message.id, {"needed-not-found", "load-library-not-found"});
  const std::string_view name =
      message.field(is_dependency || message.id == "skipping-incompatible" ? "library" : "file");
  const MissingInput missing = message.id == "load-version-not-found"
                                   ? find_newer_copy(message, evidence)
                               : is_dependency ? find_needed_library(name, evidence)
                                               : find_missing_input(name, evidence);
  answers.set("state", missing.state);
  answers.set("input", missing.input);
  answers.set("requested_by", missing.requested_by);
  answers.set("found", missing.found);
  answers.set("link", missing.link);
  answers.set("directory", missing.directory);
  answers.set("target", missing.target);
  answers.set("unusable", missing.unusable);
}

void answer_link(Step& step, const Diagnostic&, Answers& answers) {
  const InspectedStep* inspected = InspectedStep::of(step);
  if (inspected == nullptr) return;
  answers.set_flag("inspected", true);
  answers.set("architecture", inspected->link().architecture());
}

void answer_output(Step& step, const Diagnostic& message, Answers& answers) {
  const Workspace* workspace = step.workspace();
  if (workspace == nullptr) return;
  for (const Argument& argument : step.command().arguments) {
    if (argument.kind != ArgumentKind::output && argument.kind != ArgumentKind::side_output)
      continue;
    const std::string problem = workspace->why_unwritable(argument.value);
    if (problem.empty() || !contains(message.text, file_name(argument.value))) continue;
    answers.set("problem", problem);
    answers.set("path", argument.value);
    return;
  }
}

}  // namespace

Probe link_probe() {
  return {"link", {"inspected", "architecture"}, answer_link, Cost::files, true};
}

Probe input_probe() {
  return {
      "input",
      split("spelling path problem detail object repeated objects_machine replacement link", ' '),
      answer_input, Cost::files};
}

Probe missing_probe() {
  return {"missing", split("state input requested_by found link directory target unusable", ' '),
          answer_missing, Cost::files};
}

Probe duplicate_probe() {
  return {"duplicate",
          {"spelling", "lesser", "greater", "stale_member", "archive"},
          answer_duplicate,
          Cost::files};
}

Probe output_probe() {
  return {"output", {"problem", "path"}, answer_output, Cost::files};
}

}  // namespace linkdoctor
