#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <map>
#include <utility>

#include "parsers/text/code_page.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

class Converter {
 public:
  Converter(const std::string& from, const std::string& to)
      : handle_(iconv_open(to.c_str(), from.c_str())) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) iconv_close(handle_);
  }

  bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

  // Consumes the input up to the first sequence that cannot be converted.
  void convert(std::string_view& input, std::string& output) {
    char* next = const_cast<char*>(input.data());
    size_t left = input.size();
    char buffer[1024];
    for (bool more = left > 0; more;) {
      char* end = buffer;
      size_t room = sizeof buffer;
      more = iconv(handle_, &next, &left, &end, &room) == static_cast<size_t>(-1) && errno == E2BIG;
      output.append(buffer, end);
    }
    iconv(handle_, nullptr, nullptr, nullptr, nullptr);
    input.remove_prefix(input.size() - left);
  }

 private:
  iconv_t handle_;
};

// Opening one loads a module from disk, so they are kept.
Converter& converter(const std::string& from, const std::string& to) {
  thread_local std::map<std::pair<std::string, std::string>, Converter> opened;
  return opened.try_emplace({from, to}, from, to).first->second;
}

// After a sequence that cannot be converted, it goes on at the next code unit.
std::optional<std::string> to_utf8(const std::string& name, size_t unit, std::string_view bytes) {
  Converter& decoder = converter(name, "UTF-8");
  if (!decoder.is_open()) return std::nullopt;
  std::string text;
  for (decoder.convert(bytes, text); !bytes.empty(); decoder.convert(bytes, text)) {
    append_code_point(text, replacement_character);
    bytes.remove_prefix(std::min(unit, bytes.size()));
  }
  return text;
}

}  // namespace

std::optional<std::string> from_code_page(const std::string& name, std::string_view bytes) {
  return to_utf8(name, 1, bytes);
}

std::string from_utf16(ByteOrder order, std::string_view bytes) {
  return to_utf8(order == ByteOrder::big_endian ? "UTF-16BE" : "UTF-16LE", 2, bytes).value_or("");
}

std::optional<std::string> to_code_page(const std::string& name, std::string_view text) {
  Converter& encoder = converter("UTF-8", name);
  if (!encoder.is_open()) return std::nullopt;
  std::string bytes;
  encoder.convert(text, bytes);
  if (!text.empty()) return std::nullopt;
  return bytes;
}

}  // namespace linkdoctor
