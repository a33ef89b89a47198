#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "parsers/messages/echoes.h"
#include "parsers/messages/line_reader.h"

namespace linkdoctor {

// Whether a message is a compiler's about a source line, not a linker's.
bool is_from_compiler(const Diagnostic& message);

// What one project's lines have said about the step to come.
class Preamble {
 public:
  void add_command(std::string_view command);
  void add_context(Diagnostic message);
  void add_other_line(const Line& line);
  void set_directory(std::string_view directory) { directory_ = directory; }

  // Ninja prints the command on the line after FAILED, be it a tool that we know or not.
  bool expects_command() const { return expects_command_; }

  // Fills what the failure lacks, and forgets what belonged to that one step.
  void describe(Failure& failure, const Diagnostic& first);

  // The commands so far are not those of a step that is announced only now.
  void begin_step();

  // Make names the output of the step that failed, which tells links of the same objects apart.
  void correct_command(Failure& failure, std::string_view output);

  Echoes& echoes() { return echoes_; }

 private:
  Echoes echoes_;
  std::deque<Diagnostic> contexts_;
  std::deque<std::string> lines_;
  std::string directory_;
  std::string target_;
  std::string output_;
  std::string configuration_;
  bool expects_command_ = false;
};

inline void fill(std::string& blank, std::string_view value) {
  if (blank.empty()) blank = value;
}

// Fills in what the paths in a step say, where no line said it outright.
void describe_by_paths(Failure& failure);

// A line as Failure::surroundings keeps it.
std::string shortened(std::string_view text);

}  // namespace linkdoctor
