// Windows sends Ctrl-C to every process on the console, so there is nothing to forward. We only
// have to outlive the child.

#include <atomic>

#include "wrapper/process/handle-win32.h"
#include "wrapper/process/process.h"

namespace linkdoctor {
namespace {

std::atomic<bool> interrupted = false;
bool catching = false;

BOOL WINAPI on_console_event(DWORD event) {
  interrupted = true;
  // When the window closes, we are ended as soon as this returns. Let the clean-up run first.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(3000);
  return TRUE;
}

}  // namespace

// Handles are not numbered in order, so a closed one is never taken over.
void reserve_standard_streams() {}

void catch_interruptions() {
  if (!std::exchange(catching, true)) SetConsoleCtrlHandler(on_console_event, TRUE);
}

void release_interruptions() {
  if (std::exchange(catching, false)) SetConsoleCtrlHandler(on_console_event, FALSE);
}

bool was_interrupted() {
  return interrupted;
}

Exit exit_by_interruption() {
  return {.status = static_cast<int>(STATUS_CONTROL_C_EXIT)};
}

bool ended_by_interruption(const Exit& exit) {
  return static_cast<DWORD>(exit.status) == STATUS_CONTROL_C_EXIT;
}

void end_like(const Exit& exit) {
  ExitProcess(static_cast<UINT>(exit.status));
}

}  // namespace linkdoctor
