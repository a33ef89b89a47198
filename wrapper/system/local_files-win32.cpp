#include <algorithm>

#include "common/paths.h"
#include "wrapper/system/environment_files.h"
#include "wrapper/system/file-win32.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

// Null stands for an empty file, which cannot be mapped.
class MappedBytes : public FileBytes {
 public:
  MappedBytes(void* address, size_t size) : address_(address), size_(size) {}
  MappedBytes(const MappedBytes&) = delete;
  MappedBytes& operator=(const MappedBytes&) = delete;
  ~MappedBytes() override {
    if (address_ != nullptr) UnmapViewOfFile(address_);
  }

  std::string_view view() const override { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_;
  size_t size_;
};

// Follows links, and opens folders too, without the right to read.
Handle open_to_ask(const std::string& path) {
  return open_file(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

FileType type_of(const std::string& path, DWORD attributes) {
  if (attributes == INVALID_FILE_ATTRIBUTES) return FileType::missing;
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && !open_to_ask(path)) {
    return FileType::broken_link;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::directory : FileType::regular;
}

class LocalFiles : public EnvironmentFiles {
 public:
  FileType type(const std::string& path) const override {
    if (starts_with_any(path, {"\\\\.\\", "//./"})) return FileType::other;  // Pipes and devices.
    return type_of(path, GetFileAttributesW(system_path(path).c_str()));
  }

  std::vector<DirectoryEntry> list(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileExW(system_path(join_path(directory, "*")).c_str(),
                                     FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) return entries;
    do {
      const std::string name = narrow(found.cFileName);
      if (is_one_of(name, {".", ".."})) continue;
      entries.push_back({name, type_of(join_path(directory, name), found.dwFileAttributes),
                         (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0});
    } while (FindNextFileW(search, &found));
    FindClose(search);
    std::sort(entries.begin(), entries.end(),
              [](const DirectoryEntry& a, const DirectoryEntry& b) { return a.name < b.name; });
    return entries;
  }

  std::unique_ptr<FileBytes> open(const std::string& path) const override {
    if (type(path) != FileType::regular) return nullptr;
    const Handle file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    LARGE_INTEGER size{};
    if (!file || GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileSizeEx(file.get(), &size)) {
      return nullptr;
    }
    if (size.QuadPart == 0) return std::make_unique<MappedBytes>(nullptr, 0);
    const Handle mapping(CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
    void* address = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
    if (address == nullptr) return nullptr;
    return std::make_unique<MappedBytes>(address, static_cast<size_t>(size.QuadPart));
  }

  std::string real_path(const std::string& path) const override {
    const Handle file = open_to_ask(path);
    if (!file) return {};
    const std::string full = narrow(filled_text([&](wchar_t* buffer, DWORD size) {
      return GetFinalPathNameByHandleW(file.get(), buffer, size, 0);
    }));
    std::string_view plain = full;
    if (strip_prefix(plain, "\\\\?\\UNC")) return "\\" + std::string(plain);
    strip_prefix(plain, "\\\\?\\");
    return std::string(plain);
  }

  bool is_writable(const std::string& path) const override {
    return bool(open_file(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
  }

  std::string current_directory() const override {
    return narrow(filled_text(
        [](wchar_t* buffer, DWORD size) { return GetCurrentDirectoryW(size, buffer); }));
  }
};

}  // namespace

const Files& local_files() {
  static const LocalFiles files;
  return files;
}

}  // namespace linkdoctor
