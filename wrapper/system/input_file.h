#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace linkdoctor {

// A file or a pipe, read from its start. Throws InputError with the file and the reason.
class InputFile {
 public:
  explicit InputFile(const std::string& path);  // "-" is standard input.
  ~InputFile();

  std::uint64_t size() const { return size_; }  // 0 if unknown.

  // The next chunk, valid until the next call. Empty at the end.
  std::string_view read();

  std::string read_all() {
    std::string bytes;
    for (std::string_view chunk; !(chunk = read()).empty();) bytes += chunk;
    return bytes;
  }

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::uint64_t size_ = 0;
};

}  // namespace linkdoctor
