#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "parsers/text/code_page.h"

namespace linkdoctor {

// Turns the UTF-16 lines of a stream into UTF-8, and passes the others on without their NUL bytes.
// One file can hold both: PowerShell's >> appends UTF-16 to whatever was there.
class Utf16Filter {
 public:
  using Sink = std::function<void(std::string_view)>;

  // With an order other than `narrow`, all of the stream is taken to be UTF-16.
  explicit Utf16Filter(Sink sink, ByteOrder forced = ByteOrder::narrow);

  void feed(std::string_view bytes);
  void finish();

 private:
  void drain(bool at_end);
  bool begin_line(std::string_view& rest, bool at_end);
  bool pass_narrow(std::string_view& rest);
  bool pass_wide(std::string_view& rest, bool at_end);

  Sink sink_;
  bool forced_;
  ByteOrder order_;
  bool inside_line_ = false;
  std::string pending_;
};

}  // namespace linkdoctor
