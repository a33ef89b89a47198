// The linker called a symbol undefined, and yet an input has it. The task is to say why that did
// not count. A visible definition with the exact name and version settles the search: it came too
// early, this link cannot use its code, or no reason is seen.
//
// Any other is only a fallback, kept while the search goes on: one for another machine, a static or
// hidden one, a retired version, or f where __imp_f is wanted. So a `static` namesake in one object
// cannot hide the real definition in a library that is merely in the wrong place.
#include "common/paths.h"
#include "diagnosis/inspection/definition.h"
#include "parsers/symbols/difference.h"

namespace linkdoctor {
namespace {

bool has_name(const Reference& reference, std::string_view name) {
  return has_item(reference.names, name);
}

bool has_bare_name(const Reference& reference, std::string_view name) {
  return std::any_of(reference.names.begin(), reference.names.end(), [&](const std::string& own) {
    return without_import_prefix(own) == without_import_prefix(name);
  });
}

bool needs(const Link& link, const LinkInput& user, const LinkInput& provider) {
  const Contents& offered = link.contents(provider.path);
  const Contents& own = link.contents(user.path);
  return std::any_of(own.needed.begin(), own.needed.end(), [&](const std::string& name) {
    return offered.defined.contains(name) && !own.defined.contains(name);
  });
}

// Whether `provider`, through any chain of archives, itself needs `user`. No order would then do.
bool is_cycle(const Link& link, const LinkInput& provider, const LinkInput& user) {
  std::vector<const LinkInput*> reached = {&provider};
  for (size_t i = 0; user.is_archive() && provider.is_archive() && i < reached.size(); ++i) {
    for (const LinkInput& next : link.inputs()) {
      if (!next.is_archive() || has_item(reached, &next) || !needs(link, *reached[i], next))
        continue;
      if (next.path == user.path) return true;
      reached.push_back(&next);
    }
  }
  return false;
}

// The device linker takes machine code for its own major version, or PTX that is no newer.
bool has_gpu_target(const Module& module, const Command& command) {
  const auto number = [](std::string_view text) {
    return to_number(first_digits(text)).value_or(0);
  };
  const long wanted =
      number(command.value_of({"-arch", "--gpu-architecture", "-gencode", "--generate-code"}));
  return std::any_of(
      module.gpu_targets.begin(), module.gpu_targets.end(), [&](const std::string& target) {
        const long built = number(target);
        return built <= wanted && (built / 10 == wanted / 10 || target.starts_with("compute"));
      });
}

// The definition is visible and has the right name, and still it was not used.
std::optional<Definition> why_unused(const Reference& reference, const Mention& mention,
                                     const LinkContext& context) {
  const Link& link = context.link;
  const LinkInput& input = *mention.input;
  if (mention.module->lto == Lto::gcc_slim && !context.reads_gcc_lto)
    return defined_by(DefinitionState::gcc_lto, mention, link);
  if (reference.device && !has_gpu_target(*mention.module, link.command())) {
    Definition definition = defined_by(DefinitionState::gpu_target, mention, link);
    definition.alternatives = mention.module->gpu_targets;
    return definition;
  }
  if (mention.raw->hidden && reference.user != nullptr && reference.user->is_shared()) {
    return defined_by(DefinitionState::hidden, mention, link);
  }
  // Both point into the list of inputs, so their addresses give their order on the line.
  if (context.order_matters && !input.is_object() && reference.user != nullptr &&
      &input < reference.user) {
    return defined_by(context.is_cycle(input, *reference.user) ? DefinitionState::cycle
                                                               : DefinitionState::too_early,
                      mention, link);
  }
  return std::nullopt;
}

// MinGW leaves a symbol table in its DLLs, which shows what the import library leaves out.
std::optional<Definition> find_in_dlls(const Reference& reference, const LinkContext& context) {
  const Link& link = context.link;
  for (const LinkInput& input : link.inputs()) {
    if (input.binary.kind != BinaryKind::import_library || input.binary.modules.empty() ||
        context.places.is_system_file(input.path)) {
      continue;
    }
    for (const Place& place : context.places.nearby()) {
      if (!equals_ignoring_case(file_name(place.path), input.binary.modules.front().soname))
        continue;
      const auto wanted = [&](std::string_view name) { return has_bare_name(reference, name); };
      for (const Module& module : link.workspace().read(place.path, {.wanted = wanted}).modules) {
        for (const BinarySymbol& symbol : module.symbols) {
          if (!symbol.defined) continue;
          return Definition{
              symbol.exported ? DefinitionState::stale_import_library : DefinitionState::hidden,
              link.workspace().shown(place.path), input.spelling, link.shown(input)};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool LinkContext::is_cycle(const LinkInput& provider, const LinkInput& user) const {
  const auto [known, is_new] = cycles.try_emplace({&provider, &user}, false);
  if (is_new) known->second = linkdoctor::is_cycle(link, provider, user);
  return known->second;
}

Definition defined_by(DefinitionState state, const Mention& mention, const Link& link) {
  const std::string file = link.shown(*mention.input);
  return {.state = state,
          .file = file,
          .input = mention.input->spelling,
          .input_file = file,
          .target = describe_target(*mention.module)};
}

std::optional<Definition> find_on_line(const Reference& reference, const LinkContext& context) {
  const Link& link = context.link;
  const std::vector<Mention>& mentions = context.index.namesakes(reference.symbol);
  std::optional<Definition> fallback;
  // From the end: of two copies of a library, the later one is what a late user can reach.
  for (auto each = mentions.rbegin(); each != mentions.rend(); ++each) {
    const Mention& mention = *each;
    if (!mention.raw->defined || mention.raw->device != reference.device) continue;
    // A global C++ variable is mangled only if it is const or static.
    const bool is_same = mention.comparable == reference.comparable ||
                         (mention.raw->local && mention.symbol.plain == reference.comparable);
    const bool is_exact =
        reference.names.empty() ? is_same : has_name(reference, mention.raw->name);
    const bool has_version = reference.symbol.version.empty()
                                 ? mention.raw->default_version
                                 : mention.raw->version == reference.symbol.version;
    if (!link.fits(*mention.module)) {
      if (is_same || difference_between(reference.symbol, mention.symbol) == Difference::compiler) {
        fallback = defined_by(DefinitionState::wrong_architecture, mention, link);
      }
    } else if (!mention.is_offered()) {
      // A `static` function in a library of the system's has nothing to do with this reference.
      const bool is_related = mention.raw->localized || mention.raw->hidden ||
                              !context.places.is_system_file(mention.input->path);
      if (!is_same || !is_related || fallback) continue;
      const bool is_static = !mention.input->is_shared() || mention.symbol.is_file_local ||
                             (!is_exact && !mention.raw->localized);
      fallback = defined_by(is_static ? DefinitionState::file_local : DefinitionState::hidden,
                            mention, link);
    } else if (is_exact && has_version) {
      return why_unused(reference, mention, context)
          .value_or(defined_by(DefinitionState::present, mention, link));
    } else if (is_exact && reference.symbol.version.empty() && !link.is_load()) {
      fallback = defined_by(DefinitionState::retired_version, mention, link);
      fallback->alternatives = {mention.raw->version};
    } else if (!is_exact && has_bare_name(reference, mention.raw->name)) {
      fallback = defined_by(!reference.symbol.imported   ? DefinitionState::not_imported
                            : mention.input->is_object() ? DefinitionState::own_import
                                                         : DefinitionState::static_library,
                            mention, link);
    }
  }
  return fallback || !is_windows(link.family()) ? fallback : find_in_dlls(reference, context);
}

}  // namespace linkdoctor
