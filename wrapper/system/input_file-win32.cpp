#include <memory>

#include "common/input_error.h"
#include "wrapper/system/file-win32.h"
#include "wrapper/system/input_file.h"

namespace linkdoctor {
namespace {

constexpr DWORD chunk_size = 256 * 1024;

[[noreturn]] void refuse(const std::string& path) {
  const std::string reason = narrow(widen(last_error().message(), CP_ACP));
  throw InputError("cannot read " + (path == "-" ? "standard input" : path) + ": " + reason);
}

}  // namespace

struct InputFile::State {
  std::string path;
  Handle opened;
  HANDLE file = nullptr;
  std::unique_ptr<char[]> buffer{new char[chunk_size]};
};

InputFile::InputFile(const std::string& path) : state_(new State{path}) {
  if (path != "-")
    state_->opened = open_file(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN);
  state_->file = path == "-" ? standard_handle(STD_INPUT_HANDLE) : state_->opened.get();
  if (state_->file == nullptr) refuse(path);
  LARGE_INTEGER size{};
  if (GetFileType(state_->file) == FILE_TYPE_DISK) GetFileSizeEx(state_->file, &size);
  size_ = size.QuadPart;
}

InputFile::~InputFile() = default;

std::string_view InputFile::read() {
  DWORD count = 0;
  // A pipe ends with an error.
  if (!ReadFile(state_->file, state_->buffer.get(), chunk_size, &count, nullptr) &&
      GetLastError() != ERROR_BROKEN_PIPE)
    refuse(state_->path);
  return {state_->buffer.get(), count};
}

}  // namespace linkdoctor
