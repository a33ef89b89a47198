#include "common/paths.h"
#include "diagnosis/inspection/input_problem.h"
#include "diagnosis/inspection/leftovers.h"
#include "diagnosis/probes/step_files.h"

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
const LinkInput* suspect(const Diagnostic& message, StepFiles& files) {
  const LinkContext& context = files.opened()->context();
  const Link& link = context.link;
  if (is_undefined_symbol(message)) return link.find(files.definition(message).input_file);
  const LinkInput* named = named_input(message, link);
  const bool is_about_a_sound_file = is_one_of(
      message.id, {"needs-pic", "setting-mismatch", "input-not-found", "cannot-open-file"});
  if (is_about_a_sound_file ||
      (named != nullptr && problem_of(*named, context).fault != InputFault::none))
    return named;
  for (const LinkInput& input : link.inputs()) {
    if (!is_one_of(problem_of(input, context).fault, {InputFault::none, InputFault::no_index}))
      return &input;
  }
  return named;
}

InputFacts describe_input(const LinkInput& input, const LinkContext& context) {
  InputFacts facts;
  const Link& link = context.link;
  const InputProblem problem = problem_of(input, context);
  facts.spelling = input.spelling;
  facts.path = link.shown(input);
  facts.problem = problem.fault;
  facts.detail = problem.detail;
  facts.object = input.is_object();
  const auto& all = link.inputs();
  const auto is_repeat = [&](const LinkInput& other) {
    return &other != &input && other.is_object() &&
           link.workspace().identity(other.path) == link.workspace().identity(input.path);
  };
  facts.repeated = std::any_of(all.begin(), all.end(), is_repeat);
  const auto fits = [&](const LinkInput& other) {
    return other.is_object() && link.fits(other.binary);
  };
  if (problem.fault == InputFault::wrong_architecture && input.is_object() &&
      std::none_of(all.begin(), all.end(), fits)) {
    const std::string& architecture = input.binary.modules.front().architecture;
    facts.objects_machine = architecture == "x86-64" ? "x64" : architecture;
  }
  if (input.path.empty() || (problem.fault == InputFault::none && input.is_object())) return facts;
  const std::string replacement = replacement_for(input, problem, context);
  if (replacement.empty()) return facts;
  const std::string shown = link.workspace().shown(replacement);
  const std::string spelling = link.spelling_for(replacement);
  facts.replacement = shown;
  facts.link = spelling == input.spelling ? shown : spelling;
  return facts;
}

class InputProbe {
 public:
  explicit InputProbe(StepFiles& files) : files_(files) {}

  InputFacts operator()(const Diagnostic& message) {
    const OpenedLink* opened = files_.opened();
    if (opened == nullptr ||
        (is_undefined_symbol(message) && files_.step.names.symbol(message) == nullptr))
      return {};
    const LinkInput* input = suspect(message, files_);
    if (input == nullptr) return {};
    const auto [known, is_new] = described_.try_emplace(input);
    if (is_new) known->second = describe_input(*input, opened->context());
    return known->second;
  }

 private:
  StepFiles& files_;
  std::map<const LinkInput*, InputFacts> described_;
};

// Two releases of one library on the line: the one that has all that the other has can stay.
DuplicateFacts duplicate_facts(StepFiles& files, const Diagnostic& message) {
  DuplicateFacts facts;
  const OpenedLink* opened = files.opened();
  if (opened == nullptr) return facts;
  const Link& link = opened->link();
  const LinkInput* first = link.find(message.field("object"));
  const LinkInput* second = link.find(message.field("origin"));
  for (const auto& [input, named] :
       {std::pair(first, message.field("object")), {second, message.field("origin")}}) {
    std::string_view member = named.substr(without_member(named).size());
    if (input == nullptr || !strip_prefix(member, "(") || !strip_suffix(member, ")") ||
        !is_stale_member(opened->context().project, *input, member))
      continue;
    facts.stale_member = member;
    facts.archive = link.shown(*input);
    return facts;
  }
  if (first == nullptr || second == nullptr || !first->is_archive() || !second->is_archive())
    return facts;
  if (link.contents(first->path).defined.size() > link.contents(second->path).defined.size())
    std::swap(first, second);
  const auto& fewer = link.contents(first->path).defined;
  const auto& more = link.contents(second->path).defined;
  const auto is_in_both = [&](const std::string& name) { return more.contains(name); };
  if (fewer.size() == more.size() || !std::all_of(fewer.begin(), fewer.end(), is_in_both))
    return facts;
  facts.spelling = first->spelling;
  facts.lesser = link.shown(*first);
  facts.greater = link.shown(*second);
  return facts;
}

LinkFacts link_facts(StepFiles& files) {
  const OpenedLink* opened = files.opened();
  return opened == nullptr ? LinkFacts() : LinkFacts{true, opened->link().architecture()};
}

}  // namespace

void add_input_probes(StepFiles& files, Probes& probes) {
  probes.add([&files](const Diagnostic&) { return link_facts(files); });
  probes.add(InputProbe(files));
  probes.add([&files](const Diagnostic& message) { return duplicate_facts(files, message); });
}

}  // namespace linkdoctor
