#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "parsers/messages/reading.h"
#include "parsers/text/wraps.h"

namespace linkdoctor {

// A line as its tool printed it, and what it says.
struct Line {
  std::string text;
  size_t number = 0;
  size_t indent = 0;
  int project_number = 0;
  std::string project_file;
  bool shows_percent = false;       // Of a Makefile's progress, where parallel steps interleave.
  bool is_marked_as_error = false;  // By the program that passed it on, as with npm ERR!
  Reading reading;
};

// Turns rows into lines. It joins rows where their shape shows a wrap, or where a message is
// incomplete and the next rows complete it.
class LineReader {
 public:
  LineReader(const Catalogs::Forms& forms, bool may_wrap, std::function<void(Line&)> sink);

  void add(Row row);  // Reads the rows that no later one can change.
  void read_all_rows();

 private:
  struct Joined {
    size_t last = 0;
    Line line;
  };

  void read_next();
  Line read_rows(size_t last, Glue glue) const;
  const Reading& reading_of(size_t index);
  bool surely_starts_line(size_t index);
  bool starts_a_line(size_t index);
  bool continues_message(size_t index);
  bool continues_other_line(size_t index);
  bool would_swallow(size_t index);
  bool may_be_part_of_message(const Joined& joined);
  void join_full_rows(Joined& joined);
  void complete_message(Joined& joined);
  void extend_message(Joined& joined);
  void read_as_fragment(Joined& joined);

  const Catalogs::Forms& forms_;
  bool may_wrap_;
  std::function<void(Line&)> sink_;
  Rows rows_;
  std::deque<std::optional<Reading>> readings_;  // Of each row alone.
  size_t next_ = 0;
};

}  // namespace linkdoctor
