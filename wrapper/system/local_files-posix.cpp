#include "wrapper/system/local_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "wrapper/process/descriptor-posix.h"
#include "wrapper/system/environment_files.h"

namespace linkdoctor {
namespace {

class MappedBytes : public FileBytes {
 public:
  MappedBytes(void* address, size_t size) : address_(address), size_(size) {}
  MappedBytes(const MappedBytes&) = delete;
  MappedBytes& operator=(const MappedBytes&) = delete;
  ~MappedBytes() override { munmap(address_, size_); }

  std::string_view view() const override { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_;
  size_t size_;
};

// For small files, and file systems that cannot map.
class CopiedBytes : public FileBytes {
 public:
  explicit CopiedBytes(std::string bytes) : bytes_(std::move(bytes)) {}
  std::string_view view() const override { return bytes_; }

 private:
  std::string bytes_;
};

FileType type_at(int directory, const char* path) {
  struct stat status {};
  if (fstatat(directory, path, &status, 0) != 0) {
    const bool is_link = fstatat(directory, path, &status, AT_SYMLINK_NOFOLLOW) == 0;
    return is_link ? FileType::broken_link : FileType::missing;
  }
  if (S_ISREG(status.st_mode)) return FileType::regular;
  return S_ISDIR(status.st_mode) ? FileType::directory : FileType::other;
}

// d_type spares a stat for all but links, on the file systems that fill it in.
DirectoryEntry describe(int directory, const dirent& entry) {
  if (entry.d_type == DT_REG) return {entry.d_name, FileType::regular};
  if (entry.d_type == DT_DIR) return {entry.d_name, FileType::directory};
  struct stat status {};
  const bool is_link = entry.d_type == DT_LNK ||
                       (fstatat(directory, entry.d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                        S_ISLNK(status.st_mode));
  return {entry.d_name, type_at(directory, entry.d_name), is_link};
}

std::string take_allocated(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, std::free);
  return text != nullptr ? text : "";
}

class LocalFiles : public EnvironmentFiles {
 public:
  FileType type(const std::string& path) const override { return type_at(AT_FDCWD, path.c_str()); }

  std::vector<DirectoryEntry> list(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(
        opendir(directory.empty() ? "." : directory.c_str()), closedir);
    if (!stream) return entries;
    while (const dirent* entry = readdir(stream.get())) {
      if (is_one_of(entry->d_name, {".", ".."})) continue;
      entries.push_back(describe(dirfd(stream.get()), *entry));
    }
    std::sort(entries.begin(), entries.end(),
              [](const DirectoryEntry& a, const DirectoryEntry& b) { return a.name < b.name; });
    return entries;
  }

  std::unique_ptr<FileBytes> open(const std::string& path) const override {
    // Merely opening a FIFO wakes its writer, and opening a device may do anything.
    if (type(path) != FileType::regular) return nullptr;
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return nullptr;
    const auto size = static_cast<size_t>(status.st_size);
    if (size > cheaper_to_copy) {
      void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
      if (address != MAP_FAILED) return std::make_unique<MappedBytes>(address, size);
    }
    if (size > copy_limit) return nullptr;
    return std::make_unique<CopiedBytes>(read_all(file.get(), copy_limit));
  }

  std::string real_path(const std::string& path) const override {
    return take_allocated(realpath(path.c_str(), nullptr));
  }

  bool is_writable(const std::string& path) const override {
    return access(path.c_str(), W_OK) == 0;
  }

  std::string current_directory() const override { return take_allocated(getcwd(nullptr, 0)); }

 private:
  // Unmapping stops every thread, which outweighs a small file's copy.
  static constexpr size_t cheaper_to_copy = size_t{64} << 10;
  static constexpr size_t copy_limit = size_t{64} << 20;
};

}  // namespace

const Files& local_files() {
  static const LocalFiles files;
  return files;
}

}  // namespace linkdoctor
