#include "common/paths.h"
#include "wrapper/process/windows_command_line.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/file-win32.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/programs.h"

namespace linkdoctor {
namespace {

std::string module_path() {
  return narrow(filled_text(
      [](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(nullptr, buffer, size); }));
}

}  // namespace

// main's own arguments are in the ANSI code page, and their first may be any text at all.
Strings own_arguments(int /*argc*/, char** /*argv*/) {
  Strings arguments = split_windows_command_line(narrow(GetCommandLineW()));
  if (arguments.empty()) arguments.emplace_back();
  arguments[0] = module_path();
  return arguments;
}

std::string own_program() {
  static const std::string path = local_files().real_path(module_path());
  return path.empty() ? module_path() : path;
}

std::string environment_variable(const std::string& name) {
  const std::wstring wide = widen(name);
  return narrow(filled_text([&](wchar_t* buffer, DWORD size) {
    return GetEnvironmentVariableW(wide.c_str(), buffer, size);
  }));
}

Strings environment_entries() {
  Strings entries;
  wchar_t* block = GetEnvironmentStringsW();
  for (const wchar_t* entry = block; *entry != L'\0'; entry += std::wstring_view(entry).size() + 1)
    entries.push_back(narrow(entry));
  FreeEnvironmentStringsW(block);
  return entries;
}

std::string system_language() {
  wchar_t name[LOCALE_NAME_MAX_LENGTH] = L"";
  LCIDToLocaleName(GetUserDefaultUILanguage(), name, LOCALE_NAME_MAX_LENGTH, 0);
  return narrow(name);
}

long own_process_id() {
  return static_cast<long>(GetCurrentProcessId());
}

bool process_is_running(long id) {
  const Handle process(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
  return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

Strings parent_command() {
  return {};
}

// Like cmd.exe, the current folder comes first.
Strings path_directories() {
  Strings directories = split(replace_all(environment_variable("PATH"), "\"", ""), ';');
  if (NeedCurrentDirectoryForExePathW(L"link.exe")) directories.insert(directories.begin(), ".");
  return directories;
}

std::string as_program(const std::string& path) {
  const bool has_suffix = is_one_of(file_extension(path), {".exe", ".com", ".bat", ".cmd"});
  for (const std::string& suffix :
       has_suffix ? Strings{""} : Strings{".exe", ".com", ".bat", ".cmd"}) {
    if (local_files().type(path + suffix) == FileType::regular) {
      return replace_all(path + suffix, "/", "\\");
    }
  }
  return {};
}

}  // namespace linkdoctor
