#include "common/input_error.h"
#include "wrapper/cli/usage.h"
#include "wrapper/share/documents.h"

namespace linkdoctor {
namespace {

constexpr std::string_view start_marker = "<!-- Generated from wrapper/cli/usage.cpp. -->";
constexpr std::string_view end_marker = "<!-- End of the generated table. -->";

std::string code(std::string_view text) {
  return text.empty() ? "" : "`" + std::string(text) + "`";
}

std::string row(std::string_view option, std::string_view variable, std::string_view meaning) {
  Strings cells = {code(option), code(variable), std::string(meaning)};
  for (std::string& cell : cells) cell = replace_all(cell, "|", "\\|");
  return "| " + join(cells, " | ") + " |\n";
}

std::string option_table() {
  std::string table = "| option | variable | meaning |\n| --- | --- | --- |\n";
  for (const ProgramOption& option : common_options()) {
    table += row(option.synopsis(), option.variable, option.help);
  }
  for (const auto& [name, help] : other_variables()) table += row("", name, help);
  for (const Mode& subcommand : subcommands()) {
    for (const ProgramOption& option : subcommand.options) {
      table += row(std::string(subcommand.name) + " " + option.synopsis(), "", option.help);
    }
  }
  return table;
}

}  // namespace

std::string with_option_table(std::string_view page) {
  const size_t start = page.find(start_marker);
  const size_t end = page.find(end_marker, start);
  if (end == std::string_view::npos) throw InputError("the page lacks the option table's markers");
  return std::string(page.substr(0, start + start_marker.size())) + "\n\n" + option_table() + "\n" +
         std::string(page.substr(end));
}

}  // namespace linkdoctor
