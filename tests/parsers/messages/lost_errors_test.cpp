// An error is found, with its own command, whatever stands around it.
#include <gmock/gmock.h>

#include "parsers/messages/excerpt.h"
#include "parsers/messages/limits.h"
#include "parsers/messages/log_reader.h"
#include "parsers/text/code_page.h"

namespace linkdoctor {
namespace {

using testing::ElementsAre;

Log read(std::string_view log) {
  static const Catalogs catalogs(built_in_catalogs());
  return read_log(catalogs, log);
}

Strings errors_in(std::string_view text) {
  Strings ids;
  for (const Failure& failure : read(text).failures) {
    for (const Diagnostic& message : failure.diagnostics) {
      if (message.role == Role::error) ids.emplace_back(message.id);
    }
  }
  return ids;
}

const std::string korean_warning =
    "C:\\work\\pottery\\include\\kiln.h(1,1): warning C4819: 현재 코드 페이지(949)에서 표시할 수 "
    "없는 문자가 파일에 들어 있습니다.\n";
const std::string msvc_error = "kiln.obj : error LNK2001: unresolved external symbol fire\n";

TEST(EqualLines, AreNoConsolesWidth) {
  const std::pair<std::string, std::string> errors[] = {
      {msvc_error, "undefined-symbol"},
      {"LINK : fatal error LNK1181: cannot open input file 'kiln.lib'\n", "input-not-found"},
      {"kiln.cpp(3): fatal error C1083: Cannot open include file: 'z.h': No such file or "
       "directory\n",
       "header-not-found"},
      {"/usr/bin/ld: cannot find -lkiln\n", "input-not-found"},
      {"kiln.o: undefined reference to `fire'\n", "undefined-symbol"}};
  Strings noises = {korean_warning};
  for (size_t width = 60; width <= 200; width += 10) {
    for (std::string line : {"a.cpp(9): warning C4996: 'f': was declared deprecated ",
                             "z.lib(a.obj) : warning LNK4099: PDB 'z.pdb' was not found ",
                             "a.c:9:1: warning: unused variable ", "-- Copying "}) {
      line.resize(width, 'x');
      noises.push_back(line + "\n");
    }
  }
  for (const std::string& noise : noises) {
    for (const auto& [error, id] : errors) {
      std::string log = error;
      for (int times = 1; times <= 4; ++times)
        EXPECT_THAT(errors_in(log.insert(0, noise)), ElementsAre(id)) << log;
    }
  }
}

TEST(Excerpt, KeepsAnErrorBetweenFloodsOfWarnings) {
  for (const std::string& warning :
       {to_code_page("CP949", korean_warning).value(),
        std::string("z.lib(a.obj) : warning LNK4099: PDB 'z.pdb' was not found with 'z.lib'\n"),
        std::string("/usr/bin/ld: skipping incompatible /opt/libz.a when searching for -lz\n")}) {
    std::string flood;
    for (size_t i = 0;
         flood.size() < log_limits::excerpt_whole_size + log_limits::excerpt_filtered_size; ++i)
      flood += std::to_string(i) + warning;
    Excerpt excerpt;
    for (const std::string& piece : {flood, msvc_error, flood}) excerpt.feed(piece);
    const KeptOutput kept = excerpt.take();
    EXPECT_TRUE(contains(kept.text, msvc_error)) << warning;
    EXPECT_LT(kept.text.size(), flood.size() + (4 << 20));
  }
}

TEST(ParallelMake, AnErrorGetsItsOwnCommand) {
  const Log log = read(
      "cc kiln.o -o kiln\ncc wheel.o -o wheel\ncc shelf.o -lglaze -o shelf\ncc sound.o -o sound\n"
      "/usr/bin/ld: wheel.o: in function `main':\nwheel.c:(.text+0x5): undefined reference to "
      "`spin'\n"
      "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:4: wheel] Error 1\n"
      "/usr/bin/ld: cannot find -lglaze: No such file or directory\n"
      "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:6: shelf] Error 1\n"
      "/usr/bin/ld: kiln.o: in function `main':\nkiln.c:(.text+0x5): undefined reference to "
      "`fire'\n"
      "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:2: kiln] Error 1\n");
  Strings commands;
  for (const Failure& failure : log.failures) commands.push_back(failure.command_line);
  EXPECT_THAT(commands, ElementsAre("cc wheel.o -o wheel", "cc shelf.o -lglaze -o shelf",
                                    "cc kiln.o -o kiln"));
}

TEST(ParallelMake, ALinkOutlastsManyCompilesAndAnotherFolder) {
  std::string log =
      "make[1]: Entering directory '/home/potter/projects/studio/one'\ncc kiln.o -o kiln\n"
      "make[1]: Entering directory '/home/potter/projects/studio/two'\n";
  for (int i = 0; i < 1000; ++i) log += "cc -c part" + std::to_string(i) + ".c\n";
  const Log read_log = read(log +
                            "/usr/bin/ld: kiln.o: in function `main':\n"
                            "kiln.c:(.text+0x5): undefined reference to `fire'\n");
  EXPECT_EQ(read_log.failures.at(0).command_line, "cc kiln.o -o kiln");
  EXPECT_EQ(read_log.failures.at(0).directory, "/home/potter/projects/studio/one");
}

TEST(ParallelMake, AnotherJobsCommandIsNotTakenForASilentOne) {
  const Log log = read(
      "cc sound.o -o sound\n"
      "/usr/bin/ld: kiln.o: in function `main':\nkiln.c:(.text+0x5): undefined reference to "
      "`fire'\n"
      "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:2: kiln] Error 1\n");
  EXPECT_EQ(log.failures.at(0).command_line, "");
}

TEST(FirstError, IsTheErrorAndNotTheVerdictOnIt) {
  for (const char* error :
       {"a.c:3:1: error: expected ';' before '}' token", "CMake Error at CMakeLists.txt:3 (add):",
        "ModuleNotFoundError: No module named 'kiln'", "error[E0425]: cannot find value `a`",
        "make: *** No rule to make target 'a.c', needed by 'a.o'.  Stop."}) {
    const Log log = read("FAILED: a.o\n" + std::string(error) + "\nerror: later\n");
    EXPECT_EQ(log.first_error.text, error);
    EXPECT_EQ(log.first_error.number, 2);
  }
}

TEST(FirstError, IsTheEndOfATracebackOrElseAVerdict) {
  EXPECT_EQ(read("Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n    g()\n"
                 "socket.gaierror: [Errno -2] x\n")
                .first_error.number,
            4);
  for (const char* line : {"--- FAIL: TestX (0.00s)", "[  FAILED  ] A.b (0 ms)",
                           "./t.sh: line 1: 12 Segmentation fault ./a"}) {
    EXPECT_EQ(read(line).first_error.number, 1) << line;
  }
}

TEST(FirstError, IsFoundInTheMiddleOfALongLog) {
  std::string filler;
  while (filler.size() < 2 * log_limits::unfiltered_size) filler += "-- Copying a file\n";
  for (const char* line :
       {"CMake Error at CMakeLists.txt:3 (add):", "a.c:3:1: error: expected ';'"})
    EXPECT_EQ(read(join({filler, line, filler}, "\n")).first_error.text, line);
}

TEST(FirstError, IsNoneInALogThatOnlyMentionsErrors) {
  for (const char* line :
       {"cc -Werror -c error.c", "    0 Error(s)", "checking for error_at_line... yes",
        "make: [Makefile:3: clean] Error 1 (ignored)", "a.c:3:1: warning: error: unused"}) {
    EXPECT_EQ(read(line).first_error.text, "") << line;
  }
}

}  // namespace
}  // namespace linkdoctor
