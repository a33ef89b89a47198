#pragma once

#include <poll.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace linkdoctor {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

// Both ends are closed on exec. They are invalid if there are no descriptors left.
struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};
Pipe make_pipe();

void make_nonblocking(const Descriptor& descriptor);

// False only if the time ran out; a signal ends the wait too. -1 is no limit.
bool wait_until_ready(int descriptor, short events, int milliseconds = -1);

bool has_lost_its_reader(int pipe);

bool write_all(int descriptor, std::string_view bytes);  // On failure, errno says why.
std::string read_all(int descriptor, size_t limit = SIZE_MAX);

}  // namespace linkdoctor
