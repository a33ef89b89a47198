#include <utility>

#include "wrapper/cli/usage.h"
#include "wrapper/share/documents.h"

namespace linkdoctor {
namespace {

std::string spellings_of(std::span<const ProgramOption> options) {
  Strings words;
  for (const ProgramOption& option : options) words.push_back(join(option.spellings(), " "));
  return join(words, " ");
}

// The branches of a `case` on the word before the cursor. One that does nothing completes files.
void add_value_cases(std::span<const ProgramOption> options, Strings& cases) {
  for (const ProgramOption& option : options) {
    if (option.value.empty()) continue;
    std::string action;
    if (option.value == "DIR") action = "compopt -o dirnames 2>/dev/null ";
    if (const Strings choices = option.choices(); !choices.empty()) {
      action = "_linkdoctor_reply -W '" + join(choices, " ") + "' ";
    }
    cases.push_back(join(option.spellings(), " | ") + ") " + action + ";;");
  }
}

}  // namespace

std::string bash_completion(std::string_view script) {
  Strings options_with_value;
  Strings optional_values;
  for (const ProgramOption& option : common_options()) {
    if (!option.implied_value.empty()) {
      optional_values.emplace_back(option.value);
    } else if (!option.value.empty()) {
      options_with_value.push_back(join(option.spellings(), " | "));
    }
  }

  Strings names;
  Strings option_cases;
  Strings value_cases;
  add_value_cases(common_options(), value_cases);
  for (const Mode& subcommand : subcommands()) {
    names.emplace_back(subcommand.name);
    option_cases.push_back(names.back() + ") options+=' " + spellings_of(subcommand.options) +
                           "' ;;");
    add_value_cases(subcommand.options, value_cases);
  }

  const std::pair<std::string_view, std::string> fillings[] = {
      {"@OPTIONS_WITH_VALUE@", join(options_with_value, " | ")},
      {"@OPTIONAL_VALUES@", join(optional_values, " | ")},
      {"@SUBCOMMAND_PATTERN@", join(names, " | ")},
      {"@SUBCOMMANDS@", join(names, " ")},
      {"@COMMON_OPTIONS@", spellings_of(common_options())},
      {"@OPTION_CASES@", join(option_cases, "\n    ")},
      {"@VALUE_CASES@", join(value_cases, "\n    ")}};
  std::string filled(script);
  for (const auto& [name, filling] : fillings) filled = replace_all(filled, name, filling);
  return filled;
}

}  // namespace linkdoctor
