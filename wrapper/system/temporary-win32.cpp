// A user's temporary folder is private on Windows, so what we put there is too.

#include <chrono>

#include "common/paths.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/file-win32.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/report_file.h"
#include "wrapper/system/temporary.h"

namespace linkdoctor {

std::string unused_temporary_path() {
  const std::string folder =
      narrow(filled_text([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); }));
  if (local_files().type(folder) != FileType::directory) return {};
  const auto ticks = std::chrono::system_clock::now().time_since_epoch().count();
  static int count = 0;
  return folder + "linkdoctor-" + std::to_string(own_process_id()) + "-" +
         std::to_string(ticks + ++count);
}

bool make_private_directory(const std::string& path) {
  return CreateDirectoryW(system_path(path).c_str(), nullptr);
}

bool write_file(const std::string& path, std::string_view bytes) {
  const Handle file = open_file(path, GENERIC_WRITE, CREATE_ALWAYS);
  return file && write_all(file.get(), bytes);
}

bool append_private_file(const std::string& path, std::string_view bytes) {
  return append_report(path, bytes);
}

std::optional<std::string> take_private_file(const std::string& path) {
  auto file = local_files().open(path);
  if (!file) return std::nullopt;
  std::string bytes(file->view());
  file.reset();
  DeleteFileW(system_path(path).c_str());
  return bytes;
}

}  // namespace linkdoctor
