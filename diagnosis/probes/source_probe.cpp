#include "common/paths.h"
#include "diagnosis/inspection/project_tree.h"
#include "diagnosis/probes/inspected_step.h"
#include "diagnosis/probes/probe.h"

namespace linkdoctor {
namespace {

// What is the same for many of a step's symbols.
struct StepSources {
  explicit StepSources(const Step&) {}

  std::map<const Library*, std::string> included;
  std::map<const SourceFile*, std::string> usual_macros;
  std::map<std::string, std::string> static_macros;
};

const Site* best_declaration(const OwnSites& sites) {
  for (const Site& site : sites.declarations) {
    if (is_header_name(site.file->path)) return &site;
  }
  if (!sites.declarations.empty()) return &sites.declarations.front();
  return nullptr;
}

// One that can be linked comes before a static namesake in some other file.
const Site* best_definition(const OwnSites& sites, const Definition& found) {
  const auto is_in_that_file = [&](const Site& site) {
    return site.entity->is_internal &&
           file_name(found.file).starts_with(file_stem(site.file->path));
  };
  const std::vector<Site>& all = sites.definitions;
  if (const auto site = std::find_if(all.begin(), all.end(), is_in_that_file);
      found.state == "static" && site != all.end())
    return &*site;
  if (!sites.unlinked.empty()) return &sites.unlinked.front();
  if (!sites.linkable.empty()) return &sites.linkable.front();
  const auto site = std::find_if(all.begin(), all.end(), [&](const Site& each) {
    return !each.entity->is_internal || found.state == "static";
  });
  return site != all.end() ? &*site : nullptr;
}

// The first virtual function that the class neither defines nor makes pure.
std::string key_function_of(const Site& type) {
  for (const Entity& member : type.file->outline->entities) {
    if (&member > type.entity && member.is_virtual && !member.is_definition && !member.is_pure &&
        !member.is_inline && !member.scope.empty() && member.scope.back() == type.entity->name)
      return type.entity->name + "::" + member.name;
  }
  return "";
}

std::string commonest_macro(const Outline& header) {
  std::map<std::string, size_t> counts;
  for (const Entity& entity : header.entities) {
    if (!entity.macro.empty()) ++counts[entity.macro];
  }
  const auto most =
      std::max_element(counts.begin(), counts.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == counts.end() ? "" : most->first;
}

std::string static_macro_for(Step& step, const Site& site) {
  const std::string& macro = site.entity->macro;
  const std::string& own = site.file->outline->static_macro;
  if (!own.empty() || macro.empty() || !is_windows(step.platform())) return own;
  const auto [known, is_new] = step.memo<StepSources>().static_macros.try_emplace(macro);
  if (is_new)
    known->second = InspectedStep::of(step)->evidence().project.sources().static_switch_of(macro);
  return known->second;
}

void answer_declaration(Step& step, const Symbol& symbol, const OwnSites& sites, Answers& answers) {
  const bool is_of_class = symbol.is_of_class();
  const Site* type = sites.classes.empty() ? nullptr : &sites.classes.front();
  const Site* own = best_declaration(sites);
  // Where the class has the export macro, that is the place to change.
  const bool is_marked_whole = type != nullptr && !type->entity->macro.empty();
  const Site* site = is_of_class || is_marked_whole ? type : own;
  if (site == nullptr) return;
  answers.set("declared", site->place());
  answers.set("macro", site->entity->macro);
  answers.set("static_macro", static_macro_for(step, *site));
  if (is_of_class) answers.set("key_function", key_function_of(*site));
  const auto [usual, is_new] = step.memo<StepSources>().usual_macros.try_emplace(site->file);
  if (is_new) usual->second = commonest_macro(*site->file->outline);
  answers.set("usual_macro", usual->second);
}

// Where a source that defines the symbol is, or should be, built.
void answer_build(const Site& site, const Reference& reference, const Evidence& evidence,
                  Answers& answers) {
  Project& project = evidence.project;
  const Workspace& workspace = evidence.link.workspace();
  if (const LinkInput* input = project.input_from(*site.file)) {
    if (input->is_shared() && !site.entity->is_conditional && input != reference.user)
      answers.set("library", evidence.link.shown(*input));
    return;
  }
  answers.set_flag("unbuilt", true);
  for (const std::string& product : project.graph().products_of(site.file->path)) {
    if (!is_library_name(product) || project.is_fake(product)) continue;
    answers.set("product", workspace.shown(product));
    answers.set("target", project.graph().target_of(product));
    return;
  }
  const LinkInput* home = project.home_for(*site.file, reference.user);
  if (home == nullptr) return;
  answers.set("home", evidence.link.shown(*home));
  answers.set("target", project.graph().target_of(workspace.identity(home->path)));
}

void answer(Step& step, const Diagnostic& message, Answers& answers) {
  InspectedStep* inspected = step.symbol(message) != nullptr ? InspectedStep::of(step) : nullptr;
  if (inspected == nullptr) return;
  const Evidence& evidence = inspected->evidence();
  const Reference& reference = inspected->reference(message);
  const Definition found = is_undefined_symbol(message) || message.id == "dll-procedure-not-found"
                               ? inspected->definition(message)
                               : Definition();
  const OwnSites& sites = evidence.project.sites(reference.symbol);
  answer_declaration(step, reference.symbol, sites, answers);
  answers.set_list("fakes", places_of(sites.fakes));
  if (is_one_of(found.state, {"stranger", "unlisted-library"})) {
    const Library* library = evidence.table.by_file(found.file);
    const auto [header, is_new] = step.memo<StepSources>().included.try_emplace(library);
    if (is_new && library != nullptr) {
      const auto users = evidence.project.sources().includers_of(library->values("headers"));
      if (!users.empty()) header->second = users.front().second;
    }
    answers.set("included", header->second);
  }
  // For a near miss, the definition to point to is the one that differs.
  const bool is_near =
      found.state == "near-miss" && !found.alternatives.empty() && sites.definitions.empty();
  const Site* site = best_definition(
      is_near ? evidence.project.sites(parse_symbol(found.alternatives.front())) : sites, found);
  if (site == nullptr) return;
  const Entity& entity = *site->entity;
  const bool is_in_header = is_header_name(site->file->path);
  answers.set("defined", site->place());
  answers.set("file", site->file->shown);
  answers.set_flag("inline", entity.is_inline);
  answers.set_flag("template", entity.is_template);
  answers.set_flag("variable", entity.kind == Entity::Kind::variable);
  answers.set_flag("in_header", is_in_header);
  if (!is_in_header && !entity.is_internal) answer_build(*site, reference, evidence, answers);
}

}  // namespace

Probe source_probe() {
  return {"source",
          split("declared defined fakes file macro usual_macro static_macro key_function "
                "inline template variable in_header library unbuilt product home target included",
                ' '),
          answer, Cost::sources};
}

}  // namespace linkdoctor
