// How our processes pass values to each other: a list of byte strings, each after its length.
//
// The text "ld" and the number 120 are "2:ld3:120". Fields have no names, so they are read in the
// order in which they were written.
#pragma once

#include <string>
#include <string_view>

#include "common/strings.h"

namespace linkdoctor {

class FieldWriter {
 public:
  FieldWriter& text(std::string_view value);
  FieldWriter& number(long long value) { return text(std::to_string(value)); }
  FieldWriter& list(const Strings& values);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Past the end or a damaged field, every value is empty and ok() is false.
class FieldReader {
 public:
  explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

  std::string text();
  long number();
  Strings list();

  bool ok() const { return ok_; }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace linkdoctor
