// Wrappers nest: `linkdoctor pip install .` may run linkdoctor-nvcc, many times at once. The
// innermost knows most, so it diagnoses; but only what the outermost prints comes last and is
// neither hidden nor doubled by the tools between them. So each wrapper names a mailbox in its
// child's environment, and wrappers below leave their text there. It is a file because pip and
// MSBuild close inherited descriptors, and it is created only when there is something to leave.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wrapper/options.h"
#include "wrapper/process/process.h"

namespace linkdoctor {

struct Letter {
  std::string text;
  bool is_failure = false;  // As against a warning.
  std::string first_error;  // Empty if the command failed without a word.
  Strings claims;           // On its errors, so that no wrapper above diagnoses them again.
  std::string report_file;
  std::string json_line;  // Appended by the outermost wrapper, which knows if it is due.
};

class Nesting {
 public:
  // Inside another wrapper, `options` get the colour and width of the outermost one's stream.
  explicit Nesting(Options& options);

  Variable variable_for_child() const { return variable_; }

  bool is_outermost() const { return outer_id_ == 0; }

  // What the wrappers below left.
  std::vector<Letter> collect() const;

  // Hands the letters to the wrapper above. If there is none it prints them, each text once, and
  // appends to their reports.
  void send(const std::vector<Letter>& letters, bool in_mid_line = false) const;

 private:
  bool for_people_;  // As against JSON and the like, which is always UTF-8.
  // Our errors go to a file that the wrapper above does not see, so the diagnosis goes there too.
  bool has_own_log_ = false;
  long outer_id_ = 0;
  std::string outer_mailbox_;
  std::string mailbox_;
  Variable variable_;
};

// Drops the failures whose errors the build did not show. It expected those, as with a feature
// test.
void drop_unshown(std::vector<Letter>& letters, std::string_view output, bool build_failed);

}  // namespace linkdoctor
