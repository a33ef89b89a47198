#include "diagnosis/verify/redirect.h"
#include "diagnosis/verify/relink.h"
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

Command parse(const std::string& line) {
  return parse_command(split(line, ' '));
}

// Gives the outputs in turn; an empty one is a success.
class FakeRunner : public Runner {
 public:
  explicit FakeRunner(Strings outputs) : outputs_(std::move(outputs)) {}

  std::string scratch_directory() override { return "/scratch"; }
  bool write_scratch_file(const std::string&, std::string_view) override { return true; }
  bool take_turn(std::chrono::milliseconds) override { return has_turn; }

  std::optional<RunResult> run(const Strings& argv, std::chrono::milliseconds) override {
    commands.push_back(join(argv, " "));
    if (commands.size() > outputs_.size()) return std::nullopt;
    const std::string& output = outputs_[commands.size() - 1];
    return RunResult{output.empty() ? 0 : 1, output};
  }

  Strings commands;
  bool has_turn = true;

 private:
  Strings outputs_;
};

class Redirection : public testing::Test {
 protected:
  struct Case {
    const char* before;
    const char* after;
  };

  std::string moved(const std::string& line, const std::string& folder = "/s") {
    const auto command = redirected(parse(line), folder, inspector_.workspace(""));
    return command ? join(command->argv(), " ") : "refused";
  }

  FakeFiles files_{{{"/project/main.o", ""}}};
  Inspector inspector_{files_};
};

TEST_F(Redirection, EveryOutputIsMoved) {
  const Case cases[] = {
      {"gcc a.o -o out/app -Wl,-Map=a.map,--out-implib,out/a.dll.a -Xlinker --dependency-file=a.d",
       "gcc a.o -o /s/app -Wl,-Map=/s/a.map,--out-implib,/s/a.dll.a -Xlinker "
       "--dependency-file=/s/a.d"},
      {"gcc a.o", "gcc a.o -o /s/a.out"},
      {"gcc -c a.c -MD -MF dep/a.d -oa.o", "gcc -c a.c -MD -MF /s/a.d -o/s/a.o"},
      {"gcc -c a.c -MMD -o a.o", "gcc -c a.c -MMD -o /s/a.o -MF /s/a.d"},
      {"gfortran a.f90 -o app", "gfortran a.f90 -o /s/app -J/s"},
      {"env A=b ccache ld a.o --output=app", "env A=b ld a.o --output=/s/app"},
      {"nvcc k.cu --output-file app -Xlinker -Map=a.map",
       "nvcc k.cu --output-file /s/app -Xlinker -Map=/s/a.map"},
      {R"(link a.obj /OUT:b\a.dll /IMPLIB:a.lib /PDB:a.pdb /MAP:a.map /ManifestFile:a.xml)",
       "link a.obj /OUT:/s/a.dll /IMPLIB:/s/a.lib /PDB:/s/a.pdb /MAP:/s/a.map "
       "/ManifestFile:/s/a.xml"},
      {"lld-link a.obj /dll", "lld-link a.obj /dll /out:/s/a.dll"},
      {"cl a.c /Zi /link /debug", "cl a.c /Zi /Fo/s/ /Fd/s/ /Fe/s/ /link /debug"}};
  for (const auto& [before, after] : cases) EXPECT_EQ(moved(before), after);
}

TEST_F(Redirection, WhatMightWriteOrRunAnythingIsRefused) {
  for (const char* option :
       {"--mystery", "-save-temps", "--coverage", "-fplugin=a.so", "-fdump-tree-all", "-wrapper a",
        "-gsplit-dwarf", "-specs=a", "-Wp,-MD,a.d", "-Wp,-DA,-MD,a.d", "-Wa,-adhln=a.lst",
        "-Wl,--mystery", "-Wl,-plugin,a.so", "-Wl,--reproduce=a.tar", "@unread", "-", "-o"}) {
    EXPECT_EQ(moved(std::string("gcc a.c ") + option), "refused") << option;
  }
  for (const char* line : {"make app", "gcc -c a.c b.c", "nvcc k.cu --keep", "nvcc k.cu -run",
                           "link a.obj /LTCG:PGINSTRUMENT", "link a.obj /linkrepro:a", "cl a.c /Fa",
                           "cmake -E vs_link_exe --intdir=a -- link a.obj"}) {
    EXPECT_EQ(moved(line), "refused") << line;
  }
  EXPECT_THAT(moved("clang a.o -Wl,-map,a.map"), testing::Not(testing::HasSubstr(",a.map")));
  EXPECT_EQ(moved("gcc a.o", "/a,b"), "refused");
  files_.fifos = {"/project/pipe.a"};
  EXPECT_EQ(moved("gcc a.o pipe.a"), "refused");
}

TEST_F(Redirection, WhatNvccPassesToMsvcIsMovedOrRefused) {
  const Case cases[] = {
      {"nvcc -c k.cu -o k.obj -Xcompiler=-Fdout/k.pdb,-FS",
       "nvcc -c k.cu -o /s/k.obj -Xcompiler=-Fd/s/k.pdb,-FS"},
      {"nvcc k.obj -o k.dll -Xlinker /MAP:k.map -Xlinker /IMPLIB:k.lib,-PDB:k.pdb",
       "nvcc k.obj -o /s/k.dll -Xlinker /MAP:/s/k.map -Xlinker /IMPLIB:/s/k.lib,-PDB:/s/k.pdb"},
      {"nvcc -c k.cu -o k.obj -Xcompiler /FAs", "refused"},
      {"nvcc -c k.cu -o k.obj -Xcompiler -Yck.h", "refused"},
      {"nvcc -c k.cu -o k.o -fdevice-time-trace trace", "refused"},
      {"nvcc -c k.cu -o k.o --time times.csv", "refused"}};
  for (const auto& [before, after] : cases) EXPECT_EQ(moved(before), after);
}

TEST_F(Redirection, VariablesThatAddOutputsAreRefused) {
  files_.variables = {{"LINK", "/NOLOGO"}, {"NVCC_APPEND_FLAGS", "--keep"}};
  EXPECT_NE(moved("link a.obj"), "refused");
  EXPECT_EQ(moved("nvcc k.cu"), "refused");
  files_.variables = {{"LINK", "/MAP:a.map"}};
  EXPECT_EQ(moved("link a.obj"), "refused");
  for (const char* name : {"DEPENDENCIES_OUTPUT", "CC_PRINT_HEADERS", "CC_PRINT_PROC_STAT"}) {
    files_.variables = {{name, "1"}};
    EXPECT_EQ(moved("clang a.c"), "refused") << name;
  }
}

// The rule does not depend on what the fake machine has installed.
class Verification : public Redirection {
 protected:
  static constexpr const char* line = "gcc main.o -o app";

  WordedReport run(Runner* runner, const std::string& command = line) {
    const Command parsed = parse(command);
    const Log log = mine_.read(undefined({"first_call"}));
    return word_report(diagnose_and_relink({log, mine_.knowledge, mine_.rules}, inspector_, parsed,
                                           {runner, std::chrono::seconds(90)}),
                       mine_.language);
  }

  Doctor mine_{{{"a.toml",
                 "[[rule]]\nid = 'mine'\ncause = 'missing-library'\nmessage = 'undefined-symbol'\n"
                 "priority = 2000\nconfidence = 'confirmed'\nsummary.en = '{part}'\n"
                 "when.symbol.matches = '(?P<part>.+)_call'\n"
                 "fix = [{ action = 'link-library', library = '{part}' }]"}}};
};

TEST_F(Verification, GoesOnThroughEachLayerUntilTheLinkIsClean) {
  FakeRunner runner({undefined({"second_call"}), ""});
  const WordedReport report = run(&runner);
  EXPECT_EQ(runner.commands, Strings({"gcc main.o -lfirst -o /scratch/app",
                                      "gcc main.o -lfirst -lsecond -o /scratch/app"}));
  EXPECT_EQ(outline(report), "mine:1 mine:1");
  EXPECT_EQ(join(report.corrected_command.value().argv, " "), "gcc main.o -lfirst -lsecond -o app");
  EXPECT_EQ(report.corrected_command->proof, Proof::worked);
}

TEST_F(Verification, AFixThatFailsIsDroppedAndGivesNoCommand) {
  FakeRunner runner({undefined({"first_call"})});
  const WordedReport report = run(&runner);
  ASSERT_EQ(outline(report), "mine:1");
  EXPECT_EQ(report.findings[0].confidence, Confidence::possible);
  EXPECT_TRUE(report.findings[0].fixes.empty());
  EXPECT_FALSE(report.corrected_command);
}

TEST_F(Verification, AFixThatBringsAnErrorOfItsOwnIsDropped) {
  FakeRunner runner(
      {"/usr/bin/ld: ./libfirst.a(a.o): in function `f':\n"
       "a.c:(.text+0x0): multiple definition of `f'; main.o:main.c:(.text+0x0): first defined "
       "here\n",
       ""});
  const WordedReport report = run(&runner);
  ASSERT_EQ(outline(report), "mine:1");
  EXPECT_TRUE(report.findings[0].fixes.empty());
}

TEST_F(Verification, ALibraryThatIsNotInstalledIsStillTheFix) {
  FakeRunner runner({"/usr/bin/ld: cannot find -lfirst: No such file or directory\n"});
  const WordedReport report = run(&runner);
  ASSERT_EQ(outline(report), "mine:1");
  EXPECT_EQ(report.findings[0].fixes.size(), 1);
  EXPECT_THAT(report.findings[0].evidence, testing::Contains(testing::HasSubstr("cannot find it")));
}

TEST_F(Verification, AnyOtherFailureGivesNoCommand) {
  for (const std::string& output : {undefined({"own_function"}), std::string("It went wrong.")}) {
    FakeRunner runner({output});
    EXPECT_FALSE(run(&runner).corrected_command) << output;
  }
}

TEST_F(Verification, WhatWasNotRunIsNotCalledVerified) {
  EXPECT_EQ(run(nullptr).corrected_command.value().proof, Proof::untried);
  FakeRunner runner({""});
  EXPECT_EQ(run(&runner, "gcc main.o --mystery").corrected_command.value().proof, Proof::untried);
  EXPECT_FALSE(run(&runner, "ld /tmp/ccAbCdEf.o -o app").corrected_command);
  runner.has_turn = false;
  const WordedReport late = run(&runner);
  EXPECT_EQ(late.corrected_command.value().proof, Proof::untried);
  EXPECT_THAT(late.notes, testing::Contains(testing::HasSubstr("limit of 90 seconds")));
  EXPECT_EQ(runner.commands, Strings());
}

TEST_F(Verification, ASharedLibraryIsAlsoLinkedWithNothingLeftUndefined) {
  FakeRunner runner({"", undefined({"second_call", "PyList_New"}), "", undefined({"PyList_New"})});
  const WordedReport report = run(&runner, "gcc -shared main.o -o a.so");
  EXPECT_EQ(runner.commands.at(1), "gcc -shared main.o -lfirst -o /scratch/a.so -Wl,-z,defs");
  EXPECT_EQ(join(report.corrected_command.value().argv, " "),
            "gcc -shared main.o -lfirst -lsecond -o a.so");
}

}  // namespace
}  // namespace linkdoctor
