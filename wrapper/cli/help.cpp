#include "wrapper/cli/help.h"

namespace linkdoctor {
namespace {

std::string two_columns(std::string_view left, size_t width, std::string_view right) {
  std::string line = "  " + std::string(left) + " ";
  if (line.size() < width) line.resize(width, ' ');
  return line + std::string(right) + "\n";
}

std::string details_of(const Mode& mode) {
  std::string text = std::string(trim(mode.description)) + "\n\n";
  for (const std::string& example : split(mode.examples, '\n')) text += "  " + example + "\n";
  return text + "\nExit status: " + std::string(mode.exit_status) + ".\n";
}

}  // namespace

std::string general_help() {
  std::string text = std::string(program_purpose) + ".\n\nUsage:\n";
  text += two_columns(wrapper_mode().synopsis(), 41, wrapper_mode().summary);
  for (const Mode& subcommand : subcommands()) {
    const std::string command = "linkdoctor " + std::string(subcommand.name) + " ...";
    text += two_columns(command, 41, subcommand.summary);
  }
  text += "\nEach subcommand has its own --help.\n\n" + details_of(wrapper_mode());
  text += "\nVariables:\n";
  for (const ProgramVariable& variable : other_variables()) {
    text += two_columns(variable.name, 23, variable.help);
  }
  return text;
}

std::string subcommand_help(const Mode& subcommand) {
  return "Usage: " + subcommand.synopsis() + "\n\n" + details_of(subcommand);
}

}  // namespace linkdoctor
