#include <unordered_set>
#include "common/paths.h"
#include "diagnosis/probes/log/probes.h"

namespace linkdoctor {
namespace {

// What a library's undefined symbols in one step have in common.
struct Tally {
  std::unordered_set<std::string_view> names;
  bool only_versioned = true;
  bool only_strings = true;
  bool only_data = true;
  bool only_imported = true;
};

std::map<const Library*, Tally> tallies_of(const Step& step) {
  std::map<const Library*, Tally> by_library;
  for (const Diagnostic& message : step.failure.diagnostics) {
    const Symbol* symbol = step.names.symbol(message);
    const Library* library = symbol != nullptr ? step.names.library(message) : nullptr;
    if (library == nullptr || !is_undefined_symbol(message)) continue;
    Tally& tally = by_library[library];
    tally.names.insert(symbol->name);
    tally.only_versioned &= library->marker_of_symbol(symbol->plain) != nullptr;
    tally.only_strings &= !symbol->string_abi.empty();
    tally.only_data &= symbol->kind == SymbolKind::data;
    tally.only_imported &= symbol->imported;
  }
  return by_library;
}

bool names(const Argument& argument, const Library& library) {
  if (argument.name == "-framework") return argument.value == library.value("framework");
  if (argument.is_library()) return library.has_file(argument.value);
  return argument.kind != ArgumentKind::input && has_item(library.values("flag"), argument.name);
}

// The argument that the reference comes from. A driver's temporary object stands for a source.
const Argument* user_of(const Command& command, std::string_view origin) {
  const Argument* first_own = nullptr;
  for (const Argument& argument : command.arguments) {
    const bool is_file =
        argument.kind == ArgumentKind::input || argument.kind == ArgumentKind::source;
    if ((is_file || argument.kind == ArgumentKind::library) && !origin.empty() &&
        library_name(argument.value) == library_name(origin)) {
      return &argument;
    }
    if (first_own == nullptr && (argument.kind == ArgumentKind::source ||
                                 (is_file && file_extension(argument.value) == ".o"))) {
      first_own = &argument;
    }
  }
  return first_own;
}

class LibraryProbe {
 public:
  explicit LibraryProbe(const Step& step) : step_(step) {}

  LibraryFacts operator()(const Diagnostic& message) {
    const Library* library = step_.names.library(message);
    if (library == nullptr) return {};
    LibraryFacts facts{.entry = library, .file = join(library->link_words(step_.family), " ")};
    add_position(message, facts);
    if (!tallies_) tallies_ = tallies_of(step_);
    if (const auto found = tallies_->find(library); found != tallies_->end()) {
      const Tally& tally = found->second;
      facts.undefined = tally.names.size();
      facts.only_versioned = tally.only_versioned;
      facts.only_strings = tally.only_strings;
      facts.only_data = tally.only_data;
      facts.only_imported = tally.only_imported;
    }
    return facts;
  }

 private:
  const Argument* last_mention_of(const Library& library) {
    const auto [known, is_new] = mentions_.try_emplace(&library, nullptr);
    if (!is_new) return known->second;
    for (const Argument& argument : step_.command.arguments) {
      if (names(argument, library)) known->second = &argument;
    }
    return known->second;
  }

  void add_position(const Diagnostic& message, LibraryFacts& facts) {
    const Command& command = step_.command;
    if (!command.links()) return;
    const Argument* position = last_mention_of(*facts.entry);
    if (position == nullptr) {
      // A response file that we could not read may well name it.
      const bool is_partial =
          std::any_of(command.words.begin(), command.words.end(),
                      [](const std::string& word) { return word.starts_with('@'); });
      facts.linked = is_partial ? "" : "no";
      return;
    }
    facts.linked = "yes";
    const bool order_matters =
        is_one_of(message.tool, {"ld", "gold"}) && !command.has({"-start-group"});
    if (!order_matters || position->kind == ArgumentKind::harmless) return;
    const Argument* user = user_of(command, message.field("origin"));
    facts.too_early = user != nullptr && position < user;
  }

  const Step& step_;
  std::optional<std::map<const Library*, Tally>> tallies_;
  std::map<const Library*, const Argument*> mentions_;
};

VersionFacts version_facts(const Step& step, const Diagnostic& message) {
  const Library* library = step.names.library(message);
  if (library == nullptr) return {};
  const Symbol* symbol = step.names.symbol(message);
  const VersionMarker* marker = symbol != nullptr
                                    ? library->marker_of_symbol(symbol->plain)
                                    : library->marker_of_header(message.field("header"));
  if (marker == nullptr) return {};
  return {.marked = true,
          .added = marker->added,
          .removed = marker->removed,
          .instead = marker->instead};
}

class OriginProbe {
 public:
  OriginProbe(const Step& step, const LibraryTable& table) : step_(step), table_(table) {}

  OriginLibraryFacts operator()(const Diagnostic& message) {
    const std::string_view origin = without_member(
        message.field("origin").empty() ? message.field("module") : message.field("origin"));
    if (origin.empty() || is_one_of(file_extension(origin), {".o", ".obj", ".exe"})) return {};
    const auto [known, is_new] = by_file_.try_emplace(origin, nullptr);
    if (is_new) known->second = table_.by_file(origin);
    if (known->second == nullptr) return {};
    return {.entry = known->second, .file = join(known->second->link_words(step_.family), " ")};
  }

 private:
  const Step& step_;
  const LibraryTable& table_;
  std::map<std::string_view, const Library*> by_file_;
};

}  // namespace

void add_library_probes(const Step& step, const LibraryTable& table, Probes& probes) {
  probes.add(LibraryProbe(step));
  probes.add([&step](const Diagnostic& message) { return version_facts(step, message); });
  probes.add(OriginProbe(step, table));
}

}  // namespace linkdoctor
