#include "diagnosis/probes/inspected_step.h"

#include "common/paths.h"
#include "diagnosis/inspection/input_problem.h"
#include "diagnosis/inspection/loader.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

std::string reference_key(const Symbol& symbol, const Diagnostic& message) {
  return symbol.name + '\n' + symbol.mangled + '\n' +
         std::string(without_member(message.field("origin")));
}

// Which linker is at work: the command may say, and else its messages do.
std::string linker_of(const Step& step) {
  const Command& command = step.command();
  const std::string chosen =
      command.is_linker() ? program_name(command.program) : command.value_of({"-fuse-ld"});
  for (const std::string_view linker : {"lld", "mold", "gold"}) {
    if (contains(chosen, linker)) return std::string(linker);
  }
  for (const Diagnostic& message : step.failure().diagnostics) {
    if (is_one_of(message.tool, {"lld", "mold", "gold", "ld64"}) && is_undefined_symbol(message))
      return message.tool;
  }
  return step.platform() == Platform::msvc ? "link" : "ld";
}

// The module that failed to load: the one that the message names, or else the wrapped program.
std::string loaded_module(const Step& step) {
  for (const Diagnostic& message : step.failure().diagnostics) {
    if (!starts_with_any(message.id, {"load-", "dll-", "python-init"})) continue;
    for (const std::string_view path : {std::string_view(step.failure().output),
                                        message.field("module"), message.field("origin")}) {
      if (!path.empty() && step.workspace()->has_file(path)) return std::string(path);
    }
    if (std::string_view name = message.field("symbol"); message.id == "python-init-missing") {
      return strip_prefix(name, "PyInit_") ? find_extension(*step.workspace(), name) : "";
    }
    const Command* wrapped = step.situation().command;
    if (wrapped != nullptr && file_name(wrapped->program) == file_name(message.field("module"))) {
      return step.workspace()->files().find_program(wrapped->program);
    }
  }
  return "";
}

// `library` is how an installed one would be linked, or empty if it is not among them.
Definition rivals_among(const std::vector<Site>& sites, const std::string& library) {
  Definition rivals{.state = "rivals", .alternatives = places_of(sites)};
  if (!library.empty()) rivals.alternatives.insert(rivals.alternatives.begin(), library);
  return rivals;
}

}  // namespace

bool is_entry_name(std::string_view name) {
  return is_one_of(name, {"main", "wmain", "WinMain", "wWinMain", "DllMain"}) ||
         name.starts_with("PyInit_");
}

InspectedStep* InspectedStep::of(Step& step) {
  if (step.workspace() == nullptr || !can_read_binaries()) return nullptr;
  InspectedStep& inspected = step.memo<InspectedStep>();
  return inspected.link_ ? &inspected : nullptr;
}

InspectedStep::InspectedStep(Step& step) : step_(step) {
  for (const Diagnostic& message : step.failure().diagnostics) {
    if (const Symbol* symbol = step.symbol(message)) filter_.add(*symbol);
    has_device_errors_ |= message.id.starts_with("device-");
  }
  for (const std::string_view entry : {"main", "wmain", "WinMain", "wWinMain", "DllMain"})
    filter_.add(parse_symbol(entry));
  open_link();
  if (!link_) return;

  const std::string linker = linker_of(step);
  const bool is_clang = contains(program_name(step.command().program), "clang");
  const bool order_matters = !link_->is_load() && is_one_of(linker, {"ld", "gold"});
  std::vector<const Symbol*> symbols;
  for (const Diagnostic& message : step.failure().diagnostics) {
    if (const Symbol* symbol = step.symbol(message)) symbols.push_back(symbol);
  }
  places_.emplace(*link_);
  evidence_.emplace(
      Evidence{*link_, index_.emplace(*link_), *places_,
               project_.emplace(*link_, *places_, std::move(symbols)), step.knowledge().libraries(),
               order_matters,
               linker != "lld" && !is_clang && !step.command().has({"-fno-use-linker-plugin"}),
               linker == "lld" || (is_clang && step.command().has({"-flto"}))});
  ownership_.emplace(*project_, evidence_->table);
  for (const Diagnostic& message : step.failure().diagnostics) {
    const Symbol* symbol = step.symbol(message);
    if (symbol == nullptr || references_.contains(reference_key(*symbol, message))) continue;
    Symbol printed = *symbol;
    if (printed.version.empty()) printed.version = message.field("version");
    const std::string_view origin =
        link_->is_load() ? message.field("module") : message.field("origin");
    references_.emplace(reference_key(*symbol, message),
                        index_->trace(printed, origin, message.id.starts_with("device-")));
  }
}

BinaryQuery InspectedStep::query() const {
  return {.wanted =
              [this](std::string_view name) {
                return filter_.matches(name) || contains(name, "PyInit_");
              },
          .device_code = has_device_errors_};
}

void InspectedStep::open_link() {
  Workspace& workspace = *step_.workspace();
  if (step_.command().links()) {
    link_.emplace(workspace, step_.command(), step_.platform(), query());
    // If none of its files is here, the command ran somewhere else, or they have been cleaned away.
    const bool is_own =
        step_.situation().command != nullptr && step_.situation().command->tool != Tool::unknown;
    const auto& inputs = link_->inputs();
    if (!is_own && std::none_of(inputs.begin(), inputs.end(),
                                [](const LinkInput& input) { return input.is_object(); })) {
      link_.reset();
    }
  } else if (const std::string module = loaded_module(step_); !module.empty()) {
    Loader loader(workspace);
    Strings paths;
    for (const Dependency& each : loader.resolve(module)) {
      if (each.image != nullptr) paths.push_back(each.image->path);
    }
    link_.emplace(workspace, paths, query());
  }
}

const Reference& InspectedStep::reference(const Diagnostic& message) const {
  return references_.at(reference_key(*step_.symbol(message), message));
}

const Definition& InspectedStep::definition(const Diagnostic& message) {
  const Reference& wanted = reference(message);
  const auto [known, is_new] = definitions_.try_emplace(&wanted);
  if (is_new) known->second = locate(wanted);
  return known->second;
}

Definition InspectedStep::locate_off_line(const Reference& reference, bool is_own) {
  if (!elsewhere_) {
    std::vector<const Reference*> all;
    all.reserve(references_.size());
    for (const auto& [key, each] : references_) all.push_back(&each);
    elsewhere_.emplace(*evidence_, std::move(all));
  }
  return elsewhere_->find(reference, is_own).value_or(Definition{"nowhere"});
}

// Two faults at once: the library is not linked, and would not match if it were.
std::optional<Definition> InspectedStep::locate_in_unlinked(const Reference& reference) {
  constexpr size_t most_libraries = 500;
  if (!unlinked_) {
    Strings paths;
    for (const Place& place : places_->nearby()) {
      if (paths.size() == most_libraries) break;
      if (!is_object_name(place.path) && !link_->has_file(place.path) &&
          !project_->is_fake(place.path) &&
          link_->fits(link_->workspace().read_header(place.path))) {
        paths.push_back(place.path);
      }
    }
    unlinked_index_.emplace(unlinked_.emplace(link_->workspace(), paths, query()));
  }
  std::optional<Definition> near = find_near_miss(
      reference, {*unlinked_, *unlinked_index_, *places_, *project_, evidence_->table});
  // Any library may have some function of the same name.
  if (!near || is_one_of(near->difference, {"scope", "parameters"})) return std::nullopt;
  near->input.clear();
  return near;
}

// That one of several sources happens to have been compiled does not make it the right one.
std::optional<Definition> InspectedStep::rivals_of(const Symbol& symbol,
                                                   const Definition& off_line) {
  const std::vector<Site>& unlinked = project_->sites(symbol).unlinked;
  const Library* library = ownership_->rival_of(symbol);
  const Strings words = library != nullptr ? library->link_words(link_->platform()) : Strings();
  const bool is_open = is_one_of(off_line.state, {"nowhere", "object-not-linked"});
  const bool has_installed_rival =
      !words.empty() &&
      (is_open || (off_line.state == "not-linked" && off_line.library == nullptr));
  // A larger library has made its choice, as between a file for Linux and one for BSD.
  const auto is_one_file = [&] {
    const Binary binary = link_->workspace().read(off_line.file, query());
    return binary.kind == BinaryKind::archive && binary.modules.size() == 1;
  };
  const bool has_own_rivals =
      unlinked.size() > 1 && (is_open || (off_line.state == "not-linked" && is_one_file()));
  if (!has_installed_rival && !has_own_rivals) return std::nullopt;
  return rivals_among(unlinked, has_installed_rival ? join(words, " ") : "");
}

// Each of a project's programs has a main, so one that was built may be another's.
Definition InspectedStep::locate_entry(const Symbol& symbol, const Definition& off_line) {
  if (off_line.state != "object-not-linked") return {"entry", off_line.file};
  const std::vector<Site> sites = project_->sources().look_up(symbol).definitions;
  const auto is_other = [&](const Site& site) {
    return stem_of(site.file->path) != stem_of(off_line.file) && !site.entity->is_conditional &&
           !project_->is_fake(site.file->path);
  };
  return std::any_of(sites.begin(), sites.end(), is_other)
             ? Definition{"entry"}
             : Definition{"entry-not-linked", off_line.file};
}

const LinkInput* InspectedStep::spoiled_input() {
  if (spoiled_) return *spoiled_;
  const auto& inputs = link_->inputs();
  const auto found = std::find_if(inputs.begin(), inputs.end(), [&](const LinkInput& input) {
    return is_one_of(problem_of(input, *evidence_).name,
                     {"empty", "damaged", "foreign-members", "thin-archive"});
  });
  return spoiled_.emplace(found == inputs.end() ? nullptr : &*found);
}

// From the strongest evidence to the weakest: the symbol on the line, the symbol off it, its
// source, something like it on the line, a stranger's symbol of that name, and its relatives.
Definition InspectedStep::locate(const Reference& reference) {
  const std::optional<Definition> on_line = find_on_line(reference, *evidence_);
  if (on_line && is_one_of(on_line->state, {"too-early", "cycle", "present", "gcc-lto",
                                            "gpu-target", "own-import", "not-imported"})) {
    return *on_line;
  }
  const bool is_own =
      !is_entry_name(reference.symbol.plain) && ownership_->is_projects(reference.symbol);
  const std::vector<Site> unlinked =
      is_own ? project_->sites(reference.symbol).unlinked : std::vector<Site>();
  Definition off_line = locate_off_line(reference, is_own);
  if (is_own) off_line = rivals_of(reference.symbol, off_line).value_or(off_line);
  if (!is_own && off_line.state == "not-linked" && off_line.library != nullptr) {
    const std::vector<Site> doubtful = ownership_->doubtful_sites(reference.symbol);
    if (!doubtful.empty()) off_line = rivals_among(doubtful, off_line.link);
  }
  const auto with_replacement = [&](Definition definition) {
    if (off_line.state == "stale-copy" && off_line.input == definition.input) {
      definition.link = off_line.link;
      definition.replacement = off_line.replacement;
    }
    return definition;
  };
  const bool is_linkable = is_one_of(off_line.state, {"not-linked", "object-not-linked", "rivals"});
  if (on_line && !(on_line->state == "static" && (is_linkable || !unlinked.empty())))
    return with_replacement(*on_line);
  if (is_entry_name(reference.symbol.plain)) return locate_entry(reference.symbol, off_line);

  const std::optional<Definition> near = find_near_miss(reference, *evidence_);
  const bool is_other_build = near && is_one_of(near->difference, {"string-abi", "standard-library",
                                                                   "compiler", "wchar_t"});
  if (is_other_build && off_line.state != "not-linked") return with_replacement(*near);
  if (is_linkable ||
      is_one_of(off_line.state, {"stale-copy", "stale-dependency", "library-object"}))
    return off_line;
  // A C++ function may be named after the library's function that it calls.
  if (near && near->difference == "defined-in-c++" &&
      is_one_of(off_line.state, {"stranger", "unlisted-library"})) {
    const Library* library = evidence_->table.by_file(off_line.file);
    if (library != nullptr && ownership_->uses_installed_header(*library, reference.symbol)) {
      off_line.state = "not-linked";
      return off_line;
    }
  }
  const LinkInput* spoiled = spoiled_input();
  // A damaged library may well hold that source's object.
  const bool is_left_out = !unlinked.empty() && off_line.state == "nowhere" &&
                           (spoiled == nullptr || is_object_name(spoiled->path));
  if (is_left_out &&
      (!near || near->difference == "parameters" || unlinked.front().likeness == Likeness::same))
    return off_line;
  if (near) return *near;
  if (spoiled != nullptr) return {"bad-input", "", spoiled->spelling, link_->shown(*spoiled)};
  if (is_one_of(off_line.state, {"other-architecture", "unlisted-library"})) return off_line;
  const std::optional<Definition> relatives =
      link_->is_complete() ? find_relatives(reference, *evidence_) : std::nullopt;
  const bool is_wrong_import =
      relatives && is_one_of(relatives->state, {"own-import", "static-library"});
  // The table would otherwise have the reader install that library.
  if (is_own && !is_wrong_import &&
      evidence_->table.by_symbol(reference.symbol, link_->platform()) != nullptr)
    return {"lost"};
  if (!link_->is_complete()) return {};
  if (relatives && (relatives->state != "nowhere" || off_line.state == "nowhere"))
    return *relatives;
  return locate_in_unlinked(reference).value_or(off_line);
}

}  // namespace linkdoctor
