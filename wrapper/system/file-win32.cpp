#include "wrapper/system/file-win32.h"

namespace linkdoctor {

std::wstring system_path(const std::string& path) {
  std::wstring wide = widen(path);
  if (wide.empty() || wide.starts_with(L"\\\\?\\")) return wide;
  const std::wstring full = filled_text([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(wide.c_str(), size, buffer, nullptr);
  });
  // Windows keeps room in a folder's path for a name of 8.3 characters.
  constexpr size_t longest_folder = MAX_PATH - 12;
  if (full.size() < longest_folder) return wide;
  return full.starts_with(L"\\\\") ? L"\\\\?\\UNC" + full.substr(1) : L"\\\\?\\" + full;
}

Handle open_file(const std::string& path, DWORD access, DWORD disposition, DWORD flags) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const std::wstring wide = system_path(path);
  return Handle(CreateFileW(wide.c_str(), access, sharing, nullptr, disposition, flags, nullptr));
}

}  // namespace linkdoctor
