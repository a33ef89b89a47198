// Finds the first error of any kind, to quote for a log that failed in a way that no rule explains.
#pragma once

#include <optional>

#include "parsers/messages/line_reader.h"

namespace linkdoctor {

class FirstError {
 public:
  void consider(const Line& line);

  // A line that says what went wrong; failing that, one that only says that something did.
  const QuotedLine& best() const { return error_.text.empty() ? verdict_ : error_; }

 private:
  QuotedLine error_;
  QuotedLine verdict_;
  std::optional<size_t> traceback_indent_;
};

}  // namespace linkdoctor
