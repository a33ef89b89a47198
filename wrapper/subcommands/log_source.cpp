#include "wrapper/subcommands/log_source.h"

#include <archive.h>
#include <archive_entry.h>

#include <exception>
#include <memory>

#include "common/input_error.h"
#include "wrapper/system/input_file.h"

namespace linkdoctor {
namespace {

constexpr size_t deepest_archive = 3;  // A zip of a tar of compressed logs.

using Source = std::function<std::string_view()>;  // Empty at the end.

[[noreturn]] void refuse(const std::string& file, const std::string& reason) {
  throw InputError("cannot read " + file + ": " + reason);
}

// What none of its filters or formats takes comes out unchanged and uncopied, as one "raw" entry.
class Archive {
 public:
  Archive(Source source, const std::string& file, std::initializer_list<int (*)(archive*)> kinds)
      : source_(std::move(source)), file_(file) {
    for (const auto support : kinds) support(reader_.get());
    archive_read_support_format_raw(reader_.get());
    archive_read_support_format_empty(reader_.get());
    archive_read_set_options(reader_.get(), "tar:read_concatenated_archives");
    archive_clear_error(reader_.get());
    succeeds(archive_read_open(reader_.get(), this, nullptr, pull, nullptr));
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  // Null at the end.
  archive_entry* next_entry() {
    archive_entry* entry = nullptr;
    return succeeds(archive_read_next_header(reader_.get(), &entry)) ? entry : nullptr;
  }

  std::string_view next_chunk() {
    const void* bytes = nullptr;
    size_t size = 0;
    la_int64_t offset = 0;
    while (size == 0 && succeeds(archive_read_data_block(reader_.get(), &bytes, &size, &offset)))
      continue;
    return {static_cast<const char*>(bytes), size};
  }

  int format() const { return archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK; }
  bool is_compressed() const { return archive_filter_count(reader_.get()) > 1; }

 private:
  // libarchive is C, so an exception must not pass through it.
  static la_ssize_t pull(archive* /*reader*/, void* address, const void** data) {
    Archive& self = *static_cast<Archive*>(address);
    try {
      const std::string_view chunk = self.source_();
      *data = chunk.data();
      return static_cast<la_ssize_t>(chunk.size());
    } catch (const std::exception&) {
      self.error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  bool succeeds(int status) {
    if (error_) std::rethrow_exception(error_);
    const char* reason = archive_error_string(reader_.get());
    if (status < ARCHIVE_WARN)
      refuse(file_, reason != nullptr ? reason : "it is damaged or cut short");
    return status != ARCHIVE_EOF;
  }

  Source source_;
  const std::string& file_;
  std::exception_ptr error_;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(),
                                                                 archive_read_free};
};

// A log that was emptied while it was being written starts with NULs, and so does an empty tar.
Source without_leading_nuls(Source source) {
  return [source = std::move(source), is_start = true]() mutable {
    constexpr size_t too_many_for_text = 4;
    std::string_view chunk = source();
    while (is_start && !chunk.empty()) {
      const size_t nuls = std::min(chunk.find_first_not_of('\0'), chunk.size());
      if (nuls >= too_many_for_text) chunk.remove_prefix(nuls);
      is_start = chunk.empty();
      if (is_start) chunk = source();
    }
    return chunk;
  };
}

class Unpacker {
 public:
  Unpacker(const std::string& path, const LogSink& sink)
      : name_(path == "-" ? "standard input" : path), sink_(sink) {}

  void unpack(Source source, const std::string& member, size_t depth) {
    Archive packed(std::move(source), name_,
                   {archive_read_support_filter_gzip, archive_read_support_filter_xz,
                    archive_read_support_filter_bzip2, archive_read_support_filter_zstd});
    if (packed.next_entry() == nullptr) return;
    Archive files(without_leading_nuls(contents(packed, packed.is_compressed())), name_,
                  {archive_read_support_format_zip_streamable, archive_read_support_format_tar});
    while (archive_entry* entry = files.next_entry()) {
      if (files.format() == ARCHIVE_FORMAT_RAW) {
        for (std::string_view chunk; !(chunk = files.next_chunk()).empty();) sink_.feed(chunk);
        sink_.finish(member);
        continue;
      }
      admit(entry, depth);
      if (archive_entry_filetype(entry) == AE_IFREG)
        unpack(contents(files, files.format() == ARCHIVE_FORMAT_ZIP), name_of(entry), depth + 1);
    }
  }

 private:
  Source contents(Archive& from, bool expands) {
    return [this, &from, expands] {
      const std::string_view chunk = from.next_chunk();
      if (expands) count(chunk.size());
      return chunk;
    };
  }

  void count(std::uint64_t bytes) {
    unpacked_ += bytes;
    if (unpacked_ <= most_unpacked_bytes) return;
    refuse(name_, "it unpacks to more than the limit of " +
                      std::to_string(most_unpacked_bytes >> 20) +
                      " MB. Unpack it yourself, and explain that");
  }

  void admit(archive_entry* entry, size_t depth) {
    const auto declared = static_cast<std::uint64_t>(archive_entry_size(entry));
    if (declared > most_unpacked_bytes) count(declared);
    if (depth == deepest_archive)
      refuse(name_, "its archives nest past the limit of " + std::to_string(deepest_archive));
    if (++members_ > most_archive_members)
      refuse(name_,
             "it has more than the limit of " + std::to_string(most_archive_members) + " files");
  }

  // A name that the locale cannot hold is given as its place in the archive.
  std::string name_of(archive_entry* entry) const {
    const char* name = archive_entry_pathname_utf8(entry);
    return name != nullptr ? name : "#" + std::to_string(members_);
  }

  std::string name_;
  const LogSink& sink_;
  std::uint64_t unpacked_ = 0;
  size_t members_ = 0;
};

}  // namespace

void read_logs(const std::string& path, const LogSink& sink) {
  InputFile file(path);
  std::uint64_t done = 0;
  const Source source = [&] {
    const std::string_view chunk = file.read();
    sink.progress(done += chunk.size(), file.size());
    return chunk;
  };
  Unpacker(path, sink).unpack(source, "", 0);
}

}  // namespace linkdoctor
