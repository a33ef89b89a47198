// The commands that a build has echoed. Run one at a time, an error belongs to the last of them.
// Under make -j several are running, and an error goes with the one that names its file.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parsers/messages/log.h"

namespace linkdoctor {

struct Echo {
  std::string command;
  // What the build had announced when it printed the command.
  std::string directory;
  std::string target;
  std::string output;
  bool is_certain = false;  // The build itself says that this is the command that failed.
};

class Echoes {
 public:
  void add(Echo echo);

  // After this, the commands so far are taken only by an error that names one of their files.
  void pass_all();

  // The command of the step that this message opens.
  std::optional<Echo> take(const Diagnostic& first);

  // Whether the message is from another link than `command`, whose errors it comes among.
  bool is_from_another(const Diagnostic& message, const std::string& command);

  // The link that makes this file, if `command` does not.
  std::optional<Echo> other_maker_of(std::string_view output, const std::string& command);

  // Whether the command neither makes the file nor has the object that the message is about.
  bool is_unrelated(const std::string& command, std::string_view output, const Diagnostic& message);

  // The command has ended, so no later error is from it.
  void retire(const std::string& command);

 private:
  struct Entry {
    Echo echo;
    bool links = false;
    bool is_passed = false;
    std::vector<size_t> names;  // Sorted hashes of the file names in the command, made on demand.

    bool mentions(std::string_view name);
  };

  template <typename Predicate>
  Entry* latest(Predicate predicate);
  Entry* entry_of(const std::string& command);

  std::deque<Entry> entries_;
  size_t bytes_ = 0;
};

}  // namespace linkdoctor
