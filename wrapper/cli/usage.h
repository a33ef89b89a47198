// The one list of what linkdoctor takes. The parser, --help, the man page, the completion and the
// table in docs/reference.md are all made from it. Its text is plain, without markup.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/strings.h"

namespace linkdoctor {

struct ProgramOption {
  std::string_view name;
  char letter = 0;
  std::string_view value;          // Empty for a switch. With bars in it, it lists the choices.
  std::string_view implied_value;  // If the value may be left out.
  bool takes_several = false;      // All words up to the next option.
  std::string_view variable;
  std::string_view help;

  Strings choices() const;
  Strings spellings() const;     // -L and --directory.
  std::string synopsis() const;  // -L, --directory DIR
};

// A variable that has no option.
struct ProgramVariable {
  std::string_view name;
  std::string_view help;
};

// A subcommand, or the wrapping of a command, which has no name.
struct Mode {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::string_view description;  // Paragraphs, in lines that fit --help.
  std::string_view examples;     // One a line.
  std::string_view exit_status;
  std::span<const ProgramOption> options;  // Besides the common ones.

  std::string synopsis() const;
};

constexpr std::string_view program_purpose =
    "Finds the cause of a failed link or CUDA build, and the fix";

std::span<const Mode> modes();
std::span<const Mode> subcommands();
const Mode& wrapper_mode();
const Mode* find_subcommand(std::string_view name);

std::span<const ProgramOption> common_options();
const ProgramOption* find_option(std::span<const ProgramOption> options, std::string_view name);

std::span<const ProgramVariable> other_variables();

}  // namespace linkdoctor
