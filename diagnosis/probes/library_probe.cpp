#include <unordered_set>

#include "common/paths.h"
#include "diagnosis/probes/probe.h"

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

struct Tallies {
  explicit Tallies(Step& step) {
    for (const Diagnostic& message : step.failure().diagnostics) {
      const Symbol* symbol = step.symbol(message);
      const Library* library = symbol != nullptr ? step.library(message) : nullptr;
      if (library == nullptr || !is_undefined_symbol(message)) continue;
      Tally& tally = by_library[library];
      tally.names.insert(symbol->name);
      tally.only_versioned &= library->marker_of_symbol(symbol->plain) != nullptr;
      tally.only_strings &= !symbol->string_abi.empty();
      tally.only_data &= symbol->kind == SymbolKind::data;
      tally.only_imported &= symbol->imported;
    }
  }
  std::map<const Library*, Tally> by_library;
};

// Where each library last stands on the step's command.
struct Positions {
  explicit Positions(const Step& step) : command(step.command()) {}

  const Argument* of(const Library& library) {
    const auto [known, is_new] = found.try_emplace(&library, nullptr);
    for (size_t i = 0; is_new && i < command.arguments.size(); ++i) {
      if (names(command.arguments[i], library)) known->second = &command.arguments[i];
    }
    return known->second;
  }

  static bool names(const Argument& argument, const Library& library) {
    if (argument.name == "-framework") return argument.value == library.value("framework");
    if (argument.kind == ArgumentKind::library) return library.has_file(argument.value);
    if (argument.kind != ArgumentKind::input)
      return has_item(library.values("flag"), argument.name);
    return !is_one_of(file_extension(argument.value), {".o", ".obj"}) &&
           library.has_file(argument.value);
  }

  const Command& command;
  std::map<const Library*, const Argument*> found;
};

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

void answer_keys(const Library& library, Answers& answers) {
  for (const auto& [key, values] : library.keys) {
    if (key != "symbols") answers.set_list(key, values);
  }
}

void answer_position(Step& step, const Diagnostic& message, const Library& library,
                     Answers& answers) {
  const Command& command = step.command();
  if (!command.links()) return;
  const Argument* position = step.memo<Positions>().of(library);
  if (position == nullptr) {
    // A response file that we could not read may well name it.
    const bool is_partial =
        std::any_of(command.words.begin(), command.words.end(),
                    [](const std::string& word) { return word.starts_with('@'); });
    answers.set("linked", is_partial ? "" : "no");
    return;
  }
  answers.set("linked", "yes");
  const bool order_matters =
      is_one_of(message.tool, {"ld", "gold"}) && !command.has({"-start-group"});
  if (!order_matters || position->kind == ArgumentKind::harmless) return;
  const Argument* user = user_of(command, message.field("origin"));
  answers.set_flag("too_early", user != nullptr && position < user);
}

void answer_library(Step& step, const Diagnostic& message, Answers& answers) {
  const Library* library = step.library(message);
  if (library == nullptr) return;
  answer_keys(*library, answers);
  answers.set("file", join(library->link_words(step.platform()), " "));
  answer_position(step, message, *library, answers);
  const auto& tallies = step.memo<Tallies>().by_library;
  const auto tally = tallies.find(library);
  if (tally == tallies.end()) return;
  answers.set_number("undefined", tally->second.names.size());
  answers.set_flag("only_versioned", tally->second.only_versioned);
  answers.set_flag("only_strings", tally->second.only_strings);
  answers.set_flag("only_data", tally->second.only_data);
  answers.set_flag("only_imported", tally->second.only_imported);
}

void answer_version(Step& step, const Diagnostic& message, Answers& answers) {
  const Library* library = step.library(message);
  if (library == nullptr) return;
  const Symbol* symbol = step.symbol(message);
  const VersionMarker* marker = symbol != nullptr
                                    ? library->marker_of_symbol(symbol->plain)
                                    : library->marker_of_header(message.field("header"));
  if (marker == nullptr) return;
  answers.set_flag("marked", true);
  answers.set("added", marker->added);
  answers.set("removed", marker->removed);
  answers.set("instead", marker->instead);
}

struct OriginLibraries {
  explicit OriginLibraries(const Step&) {}
  std::map<std::string_view, const Library*> by_file;
};

void answer_origin(Step& step, const Diagnostic& message, Answers& answers) {
  const std::string_view origin = without_member(
      message.field("origin").empty() ? message.field("module") : message.field("origin"));
  if (origin.empty() || is_one_of(file_extension(origin), {".o", ".obj", ".exe"})) return;
  const auto [known, is_new] = step.memo<OriginLibraries>().by_file.try_emplace(origin, nullptr);
  if (is_new) known->second = step.knowledge().libraries().by_file(origin);
  if (known->second == nullptr) return;
  answer_keys(*known->second, answers);
  answers.set("file", join(known->second->link_words(step.platform()), " "));
}

Strings keys_and(std::string_view more) {
  Strings names = split(more, ' ');
  names.insert(names.end(), LibraryTable::key_names().begin(), LibraryTable::key_names().end());
  return names;
}

}  // namespace

Probe library_probe() {
  return {
      "library",
      keys_and(
          "file linked too_early undefined only_versioned only_strings only_data only_imported"),
      answer_library, Cost::table};
}

Probe version_probe() {
  return {"version", split("marked added removed instead", ' '), answer_version, Cost::table};
}

Probe origin_library_probe() {
  return {"origin_library", keys_and("file"), answer_origin, Cost::table};
}

}  // namespace linkdoctor
