#include "wrapper/process/launch-win32.h"

#include "wrapper/process/boost_process.h"
#include "wrapper/process/windows_command_line.h"

namespace linkdoctor {
namespace {

std::wstring command_line_of(const Launch& launch) {
  if (launch.own_arguments_from == 0) return widen(join_windows_command_line(launch.argv));
  const std::string own = narrow(GetCommandLineW());
  const std::string tail(windows_command_line_from(own, launch.own_arguments_from));
  return widen(join_windows_command_line({launch.argv[0]}) + (tail.empty() ? "" : " ") + tail);
}

std::wstring_view name_of(std::wstring_view entry) {
  return entry.substr(0, entry.find(L'=', 1));
}

int compare_names(std::wstring_view a, std::wstring_view b) {
  return CompareStringOrdinal(a.data(), static_cast<int>(a.size()), b.data(),
                              static_cast<int>(b.size()), TRUE);
}

std::wstring environment_block(std::vector<Variable> changes) {
  // With this set, Visual Studio's tools write to a handle of the IDE, and we would see nothing.
  changes.push_back({"VS_UNICODE_OUTPUT", std::nullopt});
  std::vector<std::wstring> entries;
  wchar_t* inherited = GetEnvironmentStringsW();
  for (const wchar_t* entry = inherited; *entry != L'\0'; entry += entries.back().size() + 1) {
    entries.emplace_back(entry);
  }
  FreeEnvironmentStringsW(inherited);
  for (const Variable& change : changes) {
    const std::wstring name = widen(change.name);
    std::erase_if(entries, [&](const std::wstring& entry) {
      return compare_names(name_of(entry), name) == CSTR_EQUAL;
    });
    if (change.value) entries.push_back(name + L"=" + widen(*change.value));
  }
  std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return compare_names(name_of(a), name_of(b)) == CSTR_LESS_THAN;
  });
  std::wstring block;
  for (const std::wstring& entry : entries) block += entry + L'\0';
  return block + L'\0';
}

Handle duplicate(HANDLE handle, bool inheritable) {
  HANDLE self = GetCurrentProcess();
  HANDLE copy = nullptr;
  if (handle != nullptr) {
    DuplicateHandle(self, handle, self, &copy, 0, inheritable, DUPLICATE_SAME_ACCESS);
  }
  return Handle(copy);
}

struct Prepare : bp::extend::handler {
  const wchar_t* program;
  const wchar_t* environment;
  const Handle* streams;
  HANDLE job;

  template <typename Executor>
  void on_setup(Executor& executor) const {
    executor.exe = program;
    executor.env = environment;
    executor.inherit_handles = TRUE;
    executor.creation_flags |= CREATE_UNICODE_ENVIRONMENT | (job != nullptr ? CREATE_SUSPENDED : 0);
    executor.startup_info.dwFlags |= STARTF_USESTDHANDLES;
    executor.startup_info.hStdInput = streams[0].get();
    executor.startup_info.hStdOutput = streams[1].get();
    executor.startup_info.hStdError = streams[2].get();
  }

  template <typename Executor>
  void on_success(Executor& executor) const {
    if (job == nullptr) return;
    AssignProcessToJobObject(job, executor.proc_info.hProcess);
    ResumeThread(executor.proc_info.hThread);
  }
};

}  // namespace

Child::Child(const Launch& launch, const ChildSetup& setup) {
  catch_interruptions();
  const std::wstring program = widen(launch.program);
  const std::wstring environment = environment_block(launch.variables);
  constexpr DWORD ours[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  Handle streams[3];
  for (int i = 0; i < 3; ++i) {
    streams[i] = duplicate(setup.streams[i] ? setup.streams[i] : standard_handle(ours[i]), true);
  }
  Prepare prepare{{}, program.c_str(), environment.c_str(), streams, setup.job};
  // bp::args would corrupt `/LIBPATH:C:\Program Files\lib\` and drop empty arguments. bp::cmd
  // passes the line on as it is, and a wide one selects the wide API.
  bp::child child(bp::cmd(command_line_of(launch)), prepare, exit_.start_error);
  child.detach();
  const int error = exit_.start_error.value();
  if (error == 0) process_ = duplicate(child.native_handle(), false);
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) {
    exit_.start_error = std::make_error_code(std::errc::no_such_file_or_directory);
  }
}

bool Child::has_ended(DWORD milliseconds) {
  if (!process_) return true;
  if (WaitForSingleObject(process_.get(), milliseconds) == WAIT_TIMEOUT) return false;
  DWORD status = 0;
  GetExitCodeProcess(process_.get(), &status);
  exit_.status = static_cast<int>(status);
  process_.close();
  return true;
}

void Child::kill() {
  if (process_) TerminateProcess(process_.get(), 1);
  has_ended(INFINITE);
}

}  // namespace linkdoctor
