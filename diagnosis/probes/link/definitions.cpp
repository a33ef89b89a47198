#include "diagnosis/probes/link/definitions.h"

#include "common/paths.h"
#include "diagnosis/engine/ranking/definitions.h"
#include "diagnosis/inspection/input_problem.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

using enum DefinitionState;

// `library` is how an installed one would be linked, or empty if it is not among them.
Definition rivals_among(const std::vector<Site>& sites, const std::string& library) {
  Definition found{.state = rivals, .alternatives = places_of(sites)};
  if (!library.empty()) found.alternatives.insert(found.alternatives.begin(), library);
  return found;
}

template <typename Value, typename Search>
const Value& once(std::optional<Value>& kept, Search search) {
  return kept ? *kept : kept.emplace(search());
}

}  // namespace

class Definitions::SymbolLeads : public Leads {
 public:
  SymbolLeads(Definitions& all, const Reference& reference)
      : all_(all), context_(all.context_), reference_(reference), symbol_(reference.symbol) {}

  const std::optional<Definition>& on_line() override {
    return once(on_line_, [&] { return find_on_line(reference_, context_); });
  }
  const Definition& off_line() override {
    return once(off_line_, [&] { return find_off_line(); });
  }
  const std::optional<Definition>& near_miss() override {
    return once(near_miss_, [&] { return find_near_miss(reference_, context_); });
  }
  const std::optional<Definition>& relatives() override {
    return once(relatives_, [&] { return find_relatives(reference_, context_); });
  }

  std::optional<Definition> near_miss_off_line() override {
    std::optional<Definition> near = find_near_miss(reference_, all_.unlinked_libraries());
    // Any library may have some function of the same name.
    if (!near || is_one_of(*near->difference, {Difference::scope, Difference::parameters}))
      return std::nullopt;
    near->input.clear();
    return near;
  }

  std::optional<Definition> spoiled_input() override {
    const LinkInput* input = all_.spoiled_input();
    if (input == nullptr) return std::nullopt;
    return Definition{
        .state = bad_input, .input = input->spelling, .input_file = context_.link.shown(*input)};
  }

  // Each of a project's programs has a main, so one that was built may be another's.
  std::optional<Definition> as_entry_point() override {
    if (!is_entry_name(symbol_.plain)) return std::nullopt;
    const std::string& object = off_line().file;
    if (off_line().state != object_not_linked) return Definition{entry, object};
    const std::vector<Site> sites = context_.project.sources().look_up(symbol_).definitions;
    const auto is_other = [&](const Site& site) {
      return stem_of(site.file->path) != stem_of(object) && !site.entity->is_conditional &&
             !context_.project.is_fake(site.file->path);
    };
    return std::any_of(sites.begin(), sites.end(), is_other) ? Definition{entry}
                                                             : Definition{entry_not_linked, object};
  }

  Source unlinked_source() override {
    if (!is_own() || unlinked_sites().empty()) return Source::none;
    return unlinked_sites().front().likeness == Likeness::same ? Source::same : Source::similar;
  }

  bool is_own_namesake() override {
    return is_own() && context_.table.by_symbol(symbol_, context_.link.family()) != nullptr;
  }

  bool includes_header_of_off_line() override {
    const Library* library = context_.table.by_file(off_line().file);
    return library != nullptr && all_.ownership_.uses_installed_header(*library, symbol_);
  }

  bool is_spoiled_library() override {
    return all_.spoiled_input() != nullptr && !is_object_name(all_.spoiled_input()->path);
  }

  bool is_link_complete() override { return context_.link.is_complete(); }

 private:
  bool is_own() {
    return once(is_own_, [&] {
      return !is_entry_name(symbol_.plain) && all_.ownership_.is_projects(symbol_);
    });
  }

  const std::vector<Site>& unlinked_sites() { return context_.project.sites(symbol_).unlinked; }

  Definition find_off_line() {
    Definition found = all_.elsewhere().find(reference_, is_own()).value_or(Definition{nowhere});
    if (is_own()) return rivals_of(found).value_or(found);
    if (found.state != not_linked || found.library == nullptr) return found;
    const std::vector<Site> doubtful = all_.ownership_.doubtful_sites(symbol_);
    return doubtful.empty() ? found : rivals_among(doubtful, found.link);
  }

  // That one of several sources happens to have been compiled does not make it the right one.
  std::optional<Definition> rivals_of(const Definition& found) {
    const Library* library = all_.ownership_.rival_of(symbol_);
    const Strings words =
        library != nullptr ? library->link_words(context_.link.family()) : Strings();
    const bool is_open = is_one_of(found.state, {nowhere, object_not_linked});
    const bool has_installed_rival =
        !words.empty() && (is_open || (found.state == not_linked && found.library == nullptr));
    // A larger library has made its choice, as between a file for Linux and one for BSD.
    const auto is_one_file = [&] {
      const Binary binary = context_.link.workspace().read(found.file, all_.opened_.query());
      return binary.kind == BinaryKind::archive && binary.modules.size() == 1;
    };
    const bool has_own_rivals =
        unlinked_sites().size() > 1 && (is_open || (found.state == not_linked && is_one_file()));
    if (!has_installed_rival && !has_own_rivals) return std::nullopt;
    return rivals_among(unlinked_sites(), has_installed_rival ? join(words, " ") : "");
  }

  Definitions& all_;
  const LinkContext& context_;
  const Reference& reference_;
  const Symbol& symbol_;
  std::optional<bool> is_own_;
  std::optional<Definition> off_line_;
  std::optional<std::optional<Definition>> on_line_;
  std::optional<std::optional<Definition>> near_miss_;
  std::optional<std::optional<Definition>> relatives_;
};

Definitions::Definitions(const OpenedLink& opened)
    : opened_(opened), context_(opened.context()), ownership_(context_.project, context_.table) {}

const Definition& Definitions::of(const Diagnostic& message) {
  const Reference& reference = opened_.reference(message);
  const auto [known, is_new] = found_.try_emplace(&reference);
  if (SymbolLeads leads(*this, reference); is_new) known->second = best_definition(leads);
  return known->second;
}

Elsewhere& Definitions::elsewhere() {
  return elsewhere_ ? *elsewhere_ : elsewhere_.emplace(context_, opened_.references());
}

const LinkInput* Definitions::spoiled_input() {
  return once(spoiled_, [&]() -> const LinkInput* {
    for (const LinkInput& input : context_.link.inputs()) {
      if (is_one_of(problem_of(input, context_).fault,
                    {InputFault::empty, InputFault::damaged, InputFault::foreign_members,
                     InputFault::thin_archive}))
        return &input;
    }
    return nullptr;
  });
}

LinkContext Definitions::unlinked_libraries() {
  constexpr size_t most_libraries = 500;
  const Link& link = context_.link;
  if (!unlinked_) {
    Strings paths;
    for (const Place& place : context_.places.nearby()) {
      if (paths.size() == most_libraries) break;
      if (!is_object_name(place.path) && !link.has_file(place.path) &&
          !context_.project.is_fake(place.path) &&
          link.fits(link.workspace().read_header(place.path))) {
        paths.push_back(place.path);
      }
    }
    unlinked_index_.emplace(unlinked_.emplace(link.workspace(), paths, opened_.query()));
  }
  return {*unlinked_, *unlinked_index_, context_.places, context_.project, context_.table};
}

}  // namespace linkdoctor
