// Where one of our streams leads, and whether the child should write there itself.
#pragma once

#include <sys/types.h>

#include "wrapper/process/descriptor-posix.h"
#include "wrapper/process/process.h"

namespace linkdoctor {

bool are_same_file(int a, int b);

// A pipe cannot seek, sync or fill up. Where the stream can, only the stream itself behaves as it
// would without us.
bool needs_direct_writes(int stream, const Launch& launch);

// Reads what is added to the file behind a stream, as `tail -f` does.
class FollowedFile {
 public:
  FollowedFile() = default;
  explicit FollowedFile(int stream);

  explicit operator bool() const { return static_cast<bool>(reader_); }
  void catch_up(const OutputObserver& observe);

 private:
  Descriptor reader_;
  off_t offset_ = 0;
};

}  // namespace linkdoctor
