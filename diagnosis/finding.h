#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/strings.h"

namespace linkdoctor {

enum class Confidence { confirmed, likely, possible };

// A change that a fix asks for, such as link-library with {"library": "cudnn"}.
struct Action {
  std::string name;
  std::map<std::string, std::string, std::less<>> arguments;

  bool operator==(const Action&) const = default;
};

struct Fix {
  std::string text;
  std::string snippet;
  std::optional<Action> action;
};

struct NamedSymbol {
  std::string name;
  std::string mangled;
};

// One cause, with the errors that it accounts for. Its text is already in the user's language.
struct Finding {
  std::string rule;
  std::string cause;
  Confidence confidence = Confidence::possible;
  long priority = 0;
  std::string summary;
  size_t error_count = 0;
  size_t warning_count = 0;
  Strings codes;
  std::vector<size_t> lines;
  std::vector<NamedSymbol> symbols;
  Strings origins;          // The objects and libraries that the errors come from.
  std::string message;      // The first error, as the tool worded it.
  std::string log;          // Which log, when several were read.
  std::string source;       // The user's source file, if one is known.
  std::string source_path;  // Where that file is, if it was found or the log tells.
  std::string source_line;
  Strings evidence;
  std::vector<Fix> fixes;
  Strings listing;  // Rows that are shown in full, such as the symbols to export.
};

struct CorrectedCommand {
  Strings argv;
  bool verified = false;
  bool windows_quoting = false;
  Strings variables;           // Each stands in `argv` as ${NAME}, for a secret.
  Strings required_variables;  // Those that would go into the program, empty, if nobody set them.
};

struct Report {
  std::vector<Finding> findings;
  std::optional<CorrectedCommand> corrected_command;
  Strings notes;    // Limits that were reached, and what could not be looked at.
  Strings listing;  // Rows for the whole report, such as a dependency tree.
  std::map<std::string, size_t> counts;
  bool shows_all = false;  // The findings are a list to work through, not a ranking.

  // Set for a wrapped command.
  Strings command;
  std::string directory;
  int status = 0;
};

inline const char* name_of(Confidence confidence) {
  return confidence == Confidence::confirmed ? "confirmed"
         : confidence == Confidence::likely  ? "likely"
                                             : "possible";
}

}  // namespace linkdoctor
