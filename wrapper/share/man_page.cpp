#include <utility>

#include "wrapper/cli/usage.h"
#include "wrapper/share/documents.h"

namespace linkdoctor {
namespace {

constexpr std::pair<std::string_view, std::string_view> installed_files[] = {
    {"libexec/linkdoctor/", "stand-ins named ld, for a compiler's -B option"},
    {"share/cmake/LinkDoctor/Enable.cmake", "for CMAKE_PROJECT_TOP_LEVEL_INCLUDES"},
    {"share/doc/linkdoctor/", "the manual"},
};

// roff would turn - and ' into typographic marks, and obey a line that starts with a dot.
std::string lines(std::string_view text) {
  std::string roff = replace_all(trim(text), "\\", "\\e");
  roff = replace_all(replace_all(roff, "-", "\\-"), "'", "\\(aq");
  return replace_all("\n" + roff, "\n.", "\n\\&.").substr(1) + "\n";
}

std::string paragraphs(std::string_view text) {
  return ".PP\n" + replace_all(lines(text), "\n\n", "\n.PP\n");
}

std::string entry(std::string_view term, std::string_view meaning) {
  return ".TP\n.B\n" + lines(term) + lines(meaning);
}

std::string entries(std::span<const ProgramOption> options) {
  std::string roff;
  for (const ProgramOption& option : options) {
    const std::string variable = option.variable.empty() ? "" : ", " + std::string(option.variable);
    roff += entry(option.synopsis() + variable, option.help);
  }
  return roff;
}

std::string details_of(const Mode& mode) {
  return paragraphs(mode.description) + entries(mode.options) + ".PP\nExamples:\n.RS\n.nf\n" +
         lines(mode.examples) + ".fi\n.RE\n";
}

}  // namespace

std::string man_page() {
  std::string roff = ".TH LINKDOCTOR 1 \"\" linkdoctor \"User Commands\"\n.nh\n.ad l\n";
  roff += ".SH NAME\n" + lines("linkdoctor - " + std::string(program_purpose));

  roff += ".SH SYNOPSIS\n.nf\n";
  for (const Mode& mode : modes()) roff += lines(mode.synopsis());
  roff += ".fi\n.SH DESCRIPTION\n";
  roff += lines("Use linkdoctor to " + std::string(wrapper_mode().summary) + ".");
  roff += details_of(wrapper_mode());

  roff += ".SH SUBCOMMANDS\n";
  for (const Mode& subcommand : subcommands()) {
    roff += ".SS " + lines(subcommand.name) + details_of(subcommand);
  }

  roff += ".SH OPTIONS\n";
  roff += lines(
      "Options go before a wrapped command, and before or after a subcommand. "
      "An option wins over its variable.");
  roff += entries(common_options());

  roff += ".SH ENVIRONMENT\n";
  for (const auto& [name, help] : other_variables()) roff += entry(name, help);

  roff += ".SH EXIT STATUS\n";
  for (const Mode& mode : modes()) {
    roff += entry(mode.name.empty() ? "a wrapped command" : mode.name, mode.exit_status);
  }

  roff += ".SH FILES\n" + lines("Under the installation's prefix:");
  for (const auto& [path, purpose] : installed_files) roff += entry(path, purpose);
  return roff + ".SH SEE ALSO\n" + lines("ld(1), nm(1), ldd(1)");
}

}  // namespace linkdoctor
