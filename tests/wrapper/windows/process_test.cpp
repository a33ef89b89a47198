// Tests wrapper/process and wrapper/system as a Windows program. Debian has no GoogleTest for
// MinGW, so this checks by itself. It plays three parts, chosen by its first argument: the test,
// a wrapper, and the wrapped child. The test must be a Windows parent, because a Unix shell sees
// only the low 8 bits of an exit code.

#include <cstdio>
#include <thread>

#include "wrapper/process/handle-win32.h"
#include "wrapper/process/process.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/input_file.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/local_runner.h"
#include "wrapper/system/programs.h"
#include "wrapper/system/report_file.h"
#include "wrapper/system/temporary.h"

namespace linkdoctor {
namespace {

using namespace std::chrono_literals;
using Errors = CaptureSettings::Errors;

constexpr std::string_view korean = "외부 기호";
constexpr std::string_view chinese = "外部符号";
constexpr std::string_view korean_cp949 = "\xbf\xdc\xba\xce \xb1\xe2\xc8\xa3";
constexpr std::string_view chinese_gbk = "\xcd\xe2\xb2\xbf\xb7\xfb\xba\xc5";

// Starts this program with exactly this command line, as MSBuild would.
Handle start_raw(const std::string& tail, HANDLE output) {
  std::wstring line = widen("\"" + own_program() + "\" " + tail);
  SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output};
  PROCESS_INFORMATION started{};
  CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                 &started);
  CloseHandle(started.hThread);
  return Handle(started.hProcess);
}

int play_child(const Strings& arguments) {
  const std::string& what = arguments[2];
  if (what == "exit") return static_cast<int>(*to_number(arguments[3]));
  if (what == "line") write_output(narrow(GetCommandLineW()));
  if (what == "arguments") write_output(join({arguments.begin() + 3, arguments.end()}, "|"));
  if (what == "variable") write_output(environment_variable(arguments[3]));
  if (what == "cat") write_output(InputFile("-").read_all());
  if (what == "type") write_output(std::to_string(GetFileType(standard_handle(STD_OUTPUT_HANDLE))));
  if (what == "sleep") Sleep(20'000);
  if (what == "linger") start_raw("child sleep", standard_handle(STD_OUTPUT_HANDLE));
  if (what == "legacy") {
    write_output(std::string(korean_cp949) + "\r\n");
    write_error(std::string(chinese_gbk) + "\r\n");
  }
  for (int i = 0; what == "alternate" && i < 200; ++i) {
    write_output("o");
    write_error("e");
  }
  return 0;
}

// With "observe", prints what it saw after the child's own output.
int play_wrapper(const Strings& arguments) {
  Launch launch{own_program(), {arguments.begin() + 1, arguments.end()}, {}, 2};
  launch.argv[0] = "link.exe";
  std::string seen;
  const Exit exit = run_transparent(launch, [&](std::string_view bytes) { seen += bytes; });
  if (arguments[1] == "observe") write_output(seen);
  end_like(exit);
}

int failures = 0;

void check(bool holds, const char* what) {
  std::printf("%s: %s\n", holds ? "ok" : "FAILED", what);
  failures += holds ? 0 : 1;
}

Captured run(Strings words, CaptureSettings settings = {}, std::vector<Variable> variables = {}) {
  if (settings.time_limit == 0s) settings.time_limit = 60s;
  words.insert(words.begin(), own_program());
  return run_captured({own_program(), words, std::move(variables)}, settings);
}

void test_exit_codes() {
  for (const int code : {0, 1120, 1181, static_cast<int>(0xC0000135)}) {
    check(run({"wrap", "child", "exit", std::to_string(code)}).exit.status == code,
          "a 32-bit exit code survives");
  }
  const Exit exit = run_unobserved({"C:\\no\\such.exe", {"such"}});
  check(exit.start_error == std::errc::no_such_file_or_directory, "a missing program is reported");
}

void test_command_line() {
  const std::string tail = R"(child line  /LIBPATH:"C:\Program Files\lib\" "" 'a'^b%c% 한글)";
  Pipe pipe = make_pipe();
  WaitForSingleObject(start_raw("wrap " + tail, pipe.write_end.get()).get(), 60'000);
  check(read_available(pipe.read_end) == "link.exe " + tail, "the raw command line is passed on");
  check(run({"wrap", "child", "arguments", R"(C:\a b\)", "", "\"", "中文"}).output ==
            R"(C:\a b\||"|中文)",
        "arguments that we quote arrive whole");
}

void test_streams() {
  const std::string output = std::string(korean_cp949) + "\r\n";
  const std::string both = output + std::string(chinese_gbk) + "\r\n";
  check(run({"observe", "child", "legacy"}).output == both + both,
        "CP949 and GBK bytes are passed on and observed unchanged");
  check(run({"wrap", "child", "legacy"}, {.errors = Errors::discard}).output == output,
        "the two streams stay apart");
  check(narrow(widen(korean_cp949, 949)) == korean && narrow(widen(chinese_gbk, 936)) == chinese,
        "those code pages decode");
  const std::string mixed = run({"wrap", "child", "alternate"}).output;
  check(mixed.size() == 400 && !contains(mixed, "oo"), "streams sharing a pipe keep their order");
  const std::string input(5'000'000, '\x1a');
  check(run({"wrap", "child", "cat"}, {.input = input}).output == input, "standard input arrives");
}

void test_environment() {
  SetEnvironmentVariableW(L"VS_UNICODE_OUTPUT", L"1234");
  check(run({"child", "variable", "VS_UNICODE_OUTPUT"}).output.empty(),
        "VS_UNICODE_OUTPUT is unset");
  check(run({"wrap", "child", "variable", "LIB"}, {}, {{"lib", std::string(korean)}}).output ==
            korean,
        "other variables are passed on");
}

void test_waiting() {
  const auto start = std::chrono::steady_clock::now();
  check(run({"wrap", "child", "linger"}).exit.status == 0, "a grandchild may keep the pipe");
  check(run({"wrap", "child", "sleep"}, {.time_limit = 500ms}).timed_out, "a time limit holds");
  check(std::chrono::steady_clock::now() - start < 15s, "neither is waited for");
}

void test_files() {
  const Files& files = local_files();
  const std::string folder = unused_temporary_path();
  {
    LocalRunner runner(folder);
    const std::string name = std::string(korean) + ".lib";
    check(runner.write_scratch_file(name, "bytes") && files.list(folder).at(0).name == name &&
              files.open(folder + "/" + name)->view() == "bytes",
          "a Korean file name is written, listed and read");
    std::vector<std::thread> writers(64);
    const std::string report = folder + "/report";
    for (std::thread& writer : writers)
      writer = std::thread([&] { append_report(report, "line\n"); });
    for (std::thread& writer : writers) writer.join();
    check(take_private_file(report).value_or("").size() == 64 * 5, "64 writers share a report");
    Handle log(CreateFileW(widen(folder + "/log").c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                           CREATE_NEW, 0, nullptr));
    WaitForSingleObject(start_raw("observe child type", log.get()).get(), 60'000);
    log.close();
    check(files.open(folder + "/log")->view() == "11", "a file stays a file, and is observed");
    const auto result = runner.run({own_program(), "child", "variable", "TMP"}, 60s);
    check(runner.take_turn(60s) && result && result->output == folder, "the runner runs a command");
  }
  check(files.type(folder) == FileType::missing, "the scratch folder is removed");
  check(is_linkdoctor(own_program()) && !is_linkdoctor(locate_program("cmd")) &&
            !locate_program("cmd").empty(),
        "programs are found, and told from ourselves");
}

}  // namespace
}  // namespace linkdoctor

int main(int argc, char** argv) {
  using namespace linkdoctor;
  const Strings arguments = own_arguments(argc, argv);
  if (arguments.size() > 1) {
    return arguments[1] == "child" ? play_child(arguments) : play_wrapper(arguments);
  }
  test_exit_codes();
  test_command_line();
  test_streams();
  test_environment();
  test_waiting();
  test_files();
  return failures == 0 ? 0 : 1;
}
