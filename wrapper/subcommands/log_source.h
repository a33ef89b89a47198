// A log as people get it: plain, compressed, or one of many in an archive from a CI service.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace linkdoctor {

constexpr std::uint64_t most_unpacked_bytes = std::uint64_t{1} << 30;
constexpr size_t most_archive_members = 10'000;

struct LogSink {
  std::function<void(std::string_view chunk)> feed;
  std::function<void(const std::string& member)> finish;  // Empty unless it is in an archive.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;  // In bytes of the file.
};

// Passes each log in the file to the sink. "-" is standard input. Throws InputError for a file that
// cannot be read, is damaged or is past a limit, after passing on what could be read.
void read_logs(const std::string& path, const LogSink& sink);

}  // namespace linkdoctor
