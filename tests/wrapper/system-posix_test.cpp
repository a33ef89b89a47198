#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "common/input_error.h"
#include "wrapper/process/process.h"
#include "wrapper/system/input_file.h"
#include "wrapper/system/local_files.h"
#include "wrapper/system/local_runner.h"
#include "wrapper/system/report_file.h"
#include "wrapper/system/temporary.h"

namespace linkdoctor {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Captured shell(const std::string& script, const CaptureSettings& settings) {
  return run_captured({"/bin/sh", {"sh", "-c", script}}, settings);
}

class System : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(make_private_directory(folder_)); }
  void TearDown() override { remove_tree(folder_); }

  std::string path(const std::string& name) const { return folder_ + "/" + name; }

  const std::string folder_ = unused_temporary_path();
  const Files& files_ = local_files();
};

TEST(CapturedRun, PassesMoreThanAPipeHoldsBothWays) {
  const std::string input(3'000'000, 'x');
  const Captured result = shell("cat; exit 3", {.input = input, .time_limit = 30s});
  EXPECT_EQ(result.exit.status, 3);
  EXPECT_TRUE(result.output == input);
}

TEST(CapturedRun, SurvivesAChildThatReadsNothing) {
  const std::string input(3'000'000, 'x');
  EXPECT_EQ(shell("echo no >&2", {.input = input, .time_limit = 30s}).output, "no\n");
}

TEST(CapturedRun, TellsASignalFromAStatus) {
  EXPECT_EQ(shell("kill -KILL $$", {.time_limit = 30s}).exit.signal, SIGKILL);
  EXPECT_EQ(shell("exit 137", {.time_limit = 30s}).exit.signal, 0);
}

TEST(CapturedRun, BoundsTimeAndOutput) {
  const Captured result = shell("trap '' TERM; yes", {.time_limit = 1s, .output_limit = 1000});
  EXPECT_TRUE(result.timed_out);
  EXPECT_EQ(result.output.size(), 1000);
}

TEST(CapturedRun, SaysWhyAProgramDidNotStart) {
  const Captured result = run_captured({"/no/such/program", {"program"}}, {.time_limit = 30s});
  EXPECT_EQ(result.exit.start_error, std::errc::no_such_file_or_directory);
}

TEST_F(System, FilesHaveTheirTypesAndNoneBlocks) {
  ASSERT_TRUE(write_file(path("a"), "bytes") && write_file(path("b-empty"), ""));
  ASSERT_EQ(mkfifo(path("c-fifo").c_str(), 0600), 0);
  ASSERT_EQ(symlink("d-loop", path("d-loop").c_str()), 0);
  ASSERT_EQ(symlink(".", path("e-here").c_str()), 0);
  std::vector<std::pair<FileType, bool>> listed;
  for (const DirectoryEntry& entry : files_.list(folder_)) {
    listed.emplace_back(entry.type, entry.is_link);
    EXPECT_EQ(files_.type(path(entry.name)), entry.type);
  }
  using enum FileType;
  EXPECT_EQ(listed, (decltype(listed){{regular, false},
                                      {regular, false},
                                      {other, false},
                                      {broken_link, true},
                                      {directory, true}}));
  EXPECT_EQ(files_.open(path("a"))->view(), "bytes");
  EXPECT_EQ(files_.open(path("b-empty"))->view(), "");
  EXPECT_EQ(files_.open(path("c-fifo")), nullptr);
  EXPECT_EQ(files_.real_path(path("d-loop")), "");
  EXPECT_FALSE(append_report(path("c-fifo"), "nobody reads this\n"));
}

TEST_F(System, AnUnreadableInputIsNamedWithTheReason) {
  const auto read_folder = [&] { InputFile(folder_).read(); };
  EXPECT_THAT(read_folder, testing::ThrowsMessage<InputError>(HasSubstr(folder_ + ": Is a dir")));
}

TEST_F(System, APrivateFileIsNotReachedThroughALink) {
  ASSERT_TRUE(write_file(path("target"), "kept"));
  ASSERT_EQ(symlink("target", path("link").c_str()), 0);
  EXPECT_FALSE(append_private_file(path("link"), "more"));
  EXPECT_EQ(take_private_file(path("link")), std::nullopt);
}

TEST_F(System, TheRunnerKeepsEverythingInAFolderThatItRemoves) {
  {
    LocalRunner runner(path("scratch"));
    EXPECT_TRUE(runner.write_scratch_file(path("scratch/a.rsp"), "x"));
    EXPECT_FALSE(runner.write_scratch_file(path("scratch/../outside"), "x"));
    const auto result =
        runner.run({"sh", "-c", "cat - $TMPDIR/a.rsp; echo $LINKDOCTOR_DISABLE"}, 30s);
    ASSERT_TRUE(result);
    EXPECT_EQ(result->output, "x1\n");
    EXPECT_FALSE(runner.run({"no-such-program"}, 30s));
  }
  EXPECT_TRUE(files_.list(folder_).empty());
}

TEST_F(System, ATimeOutEndsGrandchildrenToo) {
  LocalRunner runner(path("scratch"));
  EXPECT_FALSE(runner.run({"sh", "-c", "(sleep 1; touch " + path("late") + ") & wait"}, 100ms));
  sleep(2);
  EXPECT_EQ(files_.type(path("late")), FileType::missing);
}

TEST_F(System, OneRunnerHasTheTurnAtATime) {
  setenv("HOME", folder_.c_str(), 1);
  LocalRunner second(path("second"));
  {
    LocalRunner first(path("first"));
    EXPECT_TRUE(first.take_turn(0ms));
    EXPECT_FALSE(second.take_turn(30ms));
  }
  EXPECT_TRUE(second.take_turn(0ms));
  EXPECT_TRUE(files_.list(folder_).empty());
}

}  // namespace
}  // namespace linkdoctor
