// The parts of the wrapper that only look at text.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "common/input_error.h"
#include "wrapper/cli/command_line.h"
#include "wrapper/process/windows_command_line.h"
#include "wrapper/wrap/nesting.h"
#include "wrapper/wrap/recognise.h"
#include "wrapper/wrap/request.h"

namespace linkdoctor {
namespace {

using testing::ElementsAre;

TEST(WindowsCommandLine, SplitsAsTheCRuntimeDoes) {
  EXPECT_THAT(split_windows_command_line(R"("C:\a b\link.exe"  a\\\b d"e f"g "" a\\\"b a\\"b c")"),
              ElementsAre(R"(C:\a b\link.exe)", R"(a\\\b)", "de fg", "", R"(a\"b)", R"(a\b c)"));
  EXPECT_THAT(split_windows_command_line(R"(p "a""b" "open)"), ElementsAre("p", "a\"b", "open"));
}

TEST(WindowsCommandLine, KeepsTheTailAsWritten) {
  const std::string tail = R"(/LIBPATH:"C:\Program Files\lib\"  "" x)";
  const std::string line = R"("C:\my tools\linkdoctor.exe" --lang "ko"  link )" + tail;
  EXPECT_EQ(windows_command_line_from(line, 4), tail);
  EXPECT_EQ(windows_command_line_from("linkdoctor link", 2), "");
}

TEST(WindowsCommandLine, AnyArgumentsSurviveJoining) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    Strings argv{R"(C:\a b\p.exe)", "", "", ""};
    for (int i = 0; i < 10; ++i) argv[1 + random() % 3] += "a \t\\\""[random() % 5];
    ASSERT_EQ(split_windows_command_line(join_windows_command_line(argv)), argv);
  }
}

TEST(Recognise, StandInNames) {
  EXPECT_EQ(stand_in_name("/usr/bin/linkdoctor"), "");
  EXPECT_EQ(stand_in_name(R"(C:\bin\LinkDoctor.EXE)"), "");
  EXPECT_EQ(stand_in_name("linkdoctor-0.1"), "");
  EXPECT_EQ(stand_in_name("linkdoctor.old"), "");
  EXPECT_EQ(stand_in_name(R"(C:\bin\linkdoctor-lld-link.exe)"), "lld-link");
  EXPECT_EQ(stand_in_name("linkdoctor-g++"), "g++");
  EXPECT_EQ(stand_in_name("libexec/linkdoctor/ld.gold"), "ld.gold");
}

TEST(Recognise, MsvcLinkerArguments) {
  for (const char* word : {"/nologo", "-NOLOGO", "/OUT:a.exe", "@a.rsp", R"(dir\a.cpp.obj)"}) {
    EXPECT_TRUE(is_msvc_linker_argument(word)) << word;
  }
  for (const char* word :
       {"/usr/bin/ld", "/build", R"(C:\link.exe)", "--report=C:/r", "/c:/a/cl", "-h", "explain"}) {
    EXPECT_FALSE(is_msvc_linker_argument(word)) << word;
  }
}

TEST(Recognise, ConfigureProbes) {
  EXPECT_TRUE(is_configure_probe({"cc", "a.o"}, "/b/CMakeFiles/CMakeScratch/TryCompile-x"));
  EXPECT_TRUE(is_configure_probe({"cc", "a.c"}, "/b/CMakeFiles/3.25.1/CompilerIdC"));
  EXPECT_TRUE(is_configure_probe({"link", R"(CMakeFiles\cmTC_1f.dir\a.obj)"}, R"(C:\b)"));
  EXPECT_TRUE(is_configure_probe({"ld", "-o", "conftest", "/tmp/cc1.o"}, "/src"));
  EXPECT_TRUE(is_configure_probe({"cc", "/b/meson-private/tmp1/testfile.c"}, "/src"));
  EXPECT_FALSE(is_configure_probe({"cc", "CMakeFiles/app.dir/a.o"}, "/b"));
  EXPECT_FALSE(is_configure_probe({"cc", "CMakeFiles/app.dir/CompilerIdentity.o"}, "/b"));
  EXPECT_FALSE(is_configure_probe({"pytest", "tests/conftest.py"}, "/src"));
}

TEST(Recognise, TargetOfDriver) {
  EXPECT_EQ(target_of_driver({"/opt/bin/aarch64-linux-gnu-g++-12"}), "aarch64-linux-gnu");
  EXPECT_EQ(target_of_driver({"clang", "--target=arm-none-eabi"}), "arm-none-eabi");
  EXPECT_EQ(target_of_driver({"clang", "-target", "arm-none-eabi", "a.o"}), "arm-none-eabi");
  EXPECT_EQ(target_of_driver({"/my-gcc/bin/g++-12"}), "");
  EXPECT_EQ(target_of_driver({}), "");
}

TEST(CommandLine, FindsTheFirstWordOfTheCommand) {
  EXPECT_EQ(end_of_options({"linkdoctor", "g++", "--verbose"}), 1);
  EXPECT_EQ(end_of_options({"linkdoctor", "--report", "explain", "--lang=ko", "make"}), 4);
  EXPECT_EQ(end_of_options({"linkdoctor", "--color", "make"}), 2);
  EXPECT_EQ(end_of_options({"linkdoctor", "--color", "never", "--", "-x"}), 3);
  EXPECT_EQ(end_of_options({"linkdoctor", "--lang"}), 2);
}

TEST(Settings, TakesLocaleNamesAndRefusesUnknownValues) {
  Settings settings;
  settings.give("lang", "zh_CN.UTF-8");
  settings.give("verify", "Never");
  Strings complaints;
  const Options options = settings.resolve(Stream::error, complaints);
  EXPECT_EQ(options.language, "zh-CN");
  EXPECT_EQ(options.verify, Verify::never);
  EXPECT_THROW(settings.give("format", "xml"), InputError);
}

TEST(Request, SurvivesThePipeAndNoPartOfItDoes) {
  const Request request{
      {{"link", "", "3:x"},
       -1073741515,
       0,
       std::chrono::milliseconds(7),
       {std::string("\0\xff", 2), true},
       {"1 2"}},
      {.language = "ko", .verify = Verify::never, .rule_directories = {"a", "b"}, .width = 72},
      "/tmp/scratch"};
  const std::string bytes = encode_request(request);
  const auto decoded = decode_request(bytes);
  ASSERT_TRUE(decoded);
  EXPECT_EQ(decoded->command.argv, request.command.argv);
  EXPECT_EQ(decoded->command.status, request.command.status);
  EXPECT_EQ(encode_request(*decoded), bytes);
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(decode_request(bytes.substr(0, size))) << size;
  }
}

TEST(Letters, OnlyFailuresThatTheBuildShowedAreKept) {
  const auto kept = [](std::string error, std::string_view output, bool failed = true) {
    std::vector<Letter> letters = {{"text", true, std::move(error)}};
    drop_unshown(letters, output, failed);
    return !letters.empty();
  };
  const std::string error = "ld: error: undefined symbol: cos";
  EXPECT_TRUE(kept(error, "  ld: \x1b[0;31merror\x1b[0m: undefined sym\r\n  bol: cos\r\n"));
  EXPECT_FALSE(kept(error, "cc cos.o\nld: error: undefined symbol: sin\n"));
  EXPECT_TRUE(kept("ld: 找不到 -lfoo", "ld: \xd5\xd2\xb2\xbb\xb5\xbd -lfoo\n"));
  EXPECT_FALSE(kept("ld: 找不到 -lfoo", "ld: 找不到 -lbar\n"));
  EXPECT_TRUE(kept("", ""));
  EXPECT_FALSE(kept("", "", false));
}

}  // namespace
}  // namespace linkdoctor
