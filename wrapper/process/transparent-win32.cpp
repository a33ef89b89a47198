// We wait for the child, and not for the end of its pipes: mspdbsrv.exe inherits them from link.exe
// and lives on for minutes. Anonymous pipes cannot be waited for, so we look into them in between.

#include "wrapper/process/launch-win32.h"
#include "wrapper/process/process.h"

namespace linkdoctor {
namespace {

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode);
}

bool are_same_file(HANDLE a, HANDLE b) {
  if (a == b || (is_console(a) && is_console(b))) return true;
  // Windows 10 and later.
  using Compare = BOOL(WINAPI*)(HANDLE, HANDLE);
  const FARPROC found = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CompareObjectHandles");
  const auto compare = reinterpret_cast<Compare>(reinterpret_cast<void*>(found));
  return compare != nullptr && compare(a, b);
}

// One of our streams, and how we see what the child writes to it.
struct Channel {
  HANDLE destination = nullptr;
  Pipe pipe;
  Handle file;  // In place of a pipe: the file that the child writes itself, open for reading.
};

// A pipe cannot seek or fill up, so a file stays the child's own. But read back, a log that several
// compilers share would mix their errors.
Channel open_channel(HANDLE destination, const Launch& launch) {
  if (destination == nullptr) return {};
  if (GetFileType(destination) == FILE_TYPE_DISK && !launch.is_build_tool) {
    constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    Handle file(ReOpenFile(destination, GENERIC_READ, sharing, 0));
    if (file && SetFilePointerEx(file.get(), {}, nullptr, FILE_END))
      return {destination, {}, std::move(file)};
  }
  return {destination, make_pipe()};
}

void catch_up(const Handle& file, const OutputObserver& observe) {
  char buffer[65536];
  DWORD count = 0;
  while (file && ReadFile(file.get(), buffer, sizeof buffer, &count, nullptr) && count > 0)
    observe({buffer, count});
}

// Returns whether there was anything in the pipe.
bool pass_on(Channel& channel, const OutputObserver& observe, std::error_code& output_error) {
  catch_up(channel.file, observe);
  const std::string bytes = read_available(channel.pipe.read_end);
  if (bytes.empty()) return false;
  if (!write_all(channel.destination, bytes)) {
    const std::error_code error = last_error();
    if (error.value() == ERROR_BROKEN_PIPE || error.value() == ERROR_NO_DATA) {
      channel.pipe.read_end.close();  // The child's next write fails, as it would have.
    } else {
      output_error = error;
    }
  }
  observe(bytes);
  return true;
}

}  // namespace

Exit run_transparent(const Launch& launch, const OutputObserver& observe) {
  Channel output = open_channel(standard_handle(STD_OUTPUT_HANDLE), launch);
  HANDLE our_error = standard_handle(STD_ERROR_HANDLE);
  const bool shared = output.destination != nullptr && are_same_file(output.destination, our_error);
  Channel error = open_channel(shared ? nullptr : our_error, launch);
  Child child(launch, {.streams = {nullptr, output.pipe.write_end.get(),
                                   (shared ? output : error).pipe.write_end.get()}});
  output.pipe.write_end.close();
  error.pipe.write_end.close();

  std::error_code output_error;
  std::error_code ignored;  // Tools do not fail for a message that they could not print.
  for (bool ended = false, busy = false; !ended;) {
    // Asked before the reads, so that the last round gets all that the child wrote.
    ended = child.has_ended(busy ? 0 : 5);
    busy = pass_on(output, observe, output_error);
    busy = pass_on(error, observe, ignored) || busy;
  }
  Exit exit = child.exit();
  exit.output_error = output_error;
  if (output_error && exit.status == 0) exit.status = 1;
  return exit;
}

Exit run_unobserved(const Launch& launch) {
  Child child(launch, {});
  child.has_ended(INFINITE);
  return child.exit();
}

}  // namespace linkdoctor
