#include "parsers/messages/log_reader.h"

#include <gmock/gmock.h>

#include "parsers/messages/excerpt.h"
#include "parsers/messages/limits.h"
#include "parsers/text/code_page.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

using testing::ElementsAre;

const Catalogs& catalogs() {
  static const Catalogs built_in(built_in_catalogs());
  return built_in;
}

Log read(std::string_view log) {
  return read_log(catalogs(), log);
}

// One string for each error, warning and candidate: the named fields, between bars.
Strings table(const Log& log, const Strings& names) {
  Strings rows;
  for (const Failure& failure : log.failures) {
    for (const Diagnostic& message : failure.diagnostics) {
      if (message.role > Role::candidate) continue;
      Strings cells;
      for (const std::string& name : names) {
        cells.emplace_back(name == "id" ? std::string_view(message.id) : message.field(name));
      }
      rows.push_back(join(cells, "|"));
    }
  }
  return rows;
}

Strings names(std::string_view log) {
  return table(read(log), {"symbol", "function", "origin"});
}

Diagnostic first_message(std::string_view log) {
  return read(log).failures.at(0).diagnostics.at(0);
}

std::string repeated(std::string_view text, size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

std::string wrapped(std::string_view text, size_t width, bool by_columns) {
  std::string result;
  for (size_t used = 0; !text.empty();) {
    std::string character;
    append_code_point(character, next_code_point(text));
    const size_t size = by_columns ? display_width(character) : 1;
    if (character != "\n" && used + size > width) {
      result += '\n';
      used = 0;
    }
    used = character == "\n" ? 0 : used + size;
    result += character;
  }
  return result;
}

const std::string chinese_log =
    "kiln.obj : error LNK2019: 无法解析的外部符号 \"public: void __cdecl "
    "pottery::Kiln::fire(int)\" "
    "(?fire@Kiln@pottery@@QEAAXH@Z)，函数 main 中引用了该符号 [C:\\work\\pottery\\studio.vcxproj]\n"
    "glaze.lib(mix.obj) : error LNK2001: 无法解析的外部符号 "
    "glaze_mix_with_a_name_that_is_long_enough_"
    "to_reach_the_edge_of_a_console [C:\\work\\pottery\\studio.vcxproj]\n"
    "C:\\work\\pottery\\Debug\\studio.exe : fatal error LNK1120: 2 个无法解析的外部命令 "
    "[C:\\work\\pottery\\studio.vcxproj]\n";

const std::string gnu_log =
    "/usr/bin/ld: CMakeFiles/studio.dir/sources/with/a/path/longer/than/a/row/kiln.cpp.o: in "
    "function `main':\n"
    "kiln.cpp:(.text+0x1d): undefined reference to `pottery::Kiln::fire(std::vector<int, "
    "std::allocator<int> > const&)'\n"
    "/usr/bin/ld: kiln.cpp:(.text+0x2e): undefined reference to `glaze_mix'\n"
    "collect2: error: ld returned 1 exit status\n";

const std::string chatter = "[1/9] Building CXX object src/CMakeFiles/other.dir/a.cpp.o\n";

TEST(Msvc, ReadsNamesAndTheStep) {
  const Log log = read(chinese_log);
  EXPECT_EQ(
      table(log, {"symbol", "mangled", "function", "origin"}).at(0),
      "public: void __cdecl pottery::Kiln::fire(int)|?fire@Kiln@pottery@@QEAAXH@Z|main|kiln.obj");
  ASSERT_EQ(log.failures.size(), 1);
  EXPECT_EQ(log.failures[0].target, "studio");
  EXPECT_EQ(log.failures[0].output, "C:\\work\\pottery\\Debug\\studio.exe");
  EXPECT_EQ(log.failures[0].configuration, "Debug");
}

TEST(Msvc, ReadsTheSameInAnyEncodingAndFromMojibake) {
  const std::string gbk = to_code_page("GBK", chinese_log).value();
  std::string lost = chinese_log;
  std::erase_if(lost, is_continuation_byte);
  for (char& c : lost) c = is_ascii(c) ? c : '?';
  for (const std::string& bytes :
       {gbk, lost, valid_utf8(gbk), to_code_page("UTF-16LE", chinese_log).value(),
        from_code_page("ISO-8859-1", gbk).value(),
        from_code_page("ISO-8859-1", chinese_log).value()}) {
    EXPECT_EQ(names(bytes), names(chinese_log)) << bytes;
  }
}

TEST(Wraps, AnyWidthGivesTheSameMessages) {
  for (const std::string& log : {chinese_log, gnu_log}) {
    for (size_t width = 50; width <= 130; ++width) {
      for (const bool by_columns : {false, true}) {
        EXPECT_EQ(table(read(wrapped(log, width, by_columns)), {"id", "symbol"}),
                  table(read(log), {"id", "symbol"}))
            << wrapped(log, width, by_columns);
      }
    }
  }
}

TEST(Wraps, WordWrapsAreJoinedUntilTheMessageIsWhole) {
  EXPECT_THAT(names("a.o: undefined\nreference to `f(unsigned\nint,\nchar)'\n"),
              ElementsAre("f(unsigned int, char)||a.o"));
  EXPECT_THAT(
      names("a.obj : error LNK2019: unresolved external symbol f\nreferenced in function g\n"),
      ElementsAre("f|g|a.obj"));
  EXPECT_EQ(first_message("a.c(3): error C1083: Cannot open include file:\n'z.h': No such file\n")
                .field("header"),
            "z.h");
}

TEST(Wraps, AWholeMessageMayBeTheStartOfALongerOne) {
  EXPECT_THAT(names("ld: a.o: undefined reference to symbol\n'f'\n"), ElementsAre("f||a.o"));
  EXPECT_EQ(first_message("ld: cannot find -lz\nsomething: else\n").field("file"), "-lz");
}

TEST(Wraps, AWrappedMessageDoesNotSwallowTheLineBeforeIt) {
  const std::string line =
      "ImportError: /" + std::string(130, 'p') + "/m.so: undefined symbol: " + std::string(90, 's');
  const Diagnostic message = first_message("starting\n" + wrapped(line, 80, false));
  EXPECT_EQ(message.text, line);
  EXPECT_EQ(message.line, 2);
}

TEST(Msvc, PartsKoreanNames) {
  const auto line = [](const std::string& both) {
    return "a.obj : error LNK2019: " + both + " 함수에서 참조되는 확인할 수 없는 외부 기호\n";
  };
  EXPECT_THAT(table(read(line("fire\"void __cdecl g(void)\" (?g@@YAXXZ)") +
                         line("\"int __cdecl f(int)\" (?f@@YAHH@Z)run") + line("CreateFileWmain") +
                         line("_cool_main") + line("firebake") + line("_Beep@8_ring") +
                         line("mixstart_up") + line("pourstart_up") + line("onetwo")),
                    {"symbol", "function"}),
              ElementsAre("fire|void __cdecl g(void)", "int __cdecl f(int)|run", "CreateFileW|main",
                          "_cool|_main", "fire|bake", "_Beep@8|_ring", "mix|start_up",
                          "pour|start_up", "onetwo|"));
}

TEST(Msvc, ReadsErrorListsAndQtCreator) {
  for (const char* row : {"Error\tLNK2019\tunresolved external symbol f referenced in function "
                          "g\tapp\tC:\\my src\\a.obj\t1\t",
                          "Error LNK2019 unresolved external symbol f referenced in function g app "
                          "C:\\my src\\a.obj 1",
                          "Error\t3\terror LNK2019: unresolved external symbol f referenced in "
                          "function g\tC:\\my src\\a.obj\tapp",
                          "C:\\my src\\a.obj:-1: error: LNK2019: unresolved external symbol f "
                          "referenced in function g"}) {
    EXPECT_THAT(names(row), ElementsAre("f|g|C:\\my src\\a.obj")) << row;
  }
}

TEST(Msvc, SalvagesFieldsFromTextThatFitsNoForm) {
  EXPECT_THAT(names("a.obj : error LNK2019: unresolved external symbol fire ..."),
              ElementsAre("fire||a.obj"));
  EXPECT_THAT(names("a.obj : error LNK2019: Verweis auf nicht aufgel?stes externes Symbol "
                    "\"\"int __cdecl f(void)\" (?f@@YAHXZ)\" in Funktion \"main\"."),
              ElementsAre("int __cdecl f(void)|main|a.obj"));
  EXPECT_THAT(table(read("a.obj : error LNK2038: ????_MSC_VER??????: ??1600??????1900?(b.obj ?)"),
                    {"key", "value", "other_value", "object"}),
              ElementsAre("_MSC_VER|1600|1900|b.obj"));
  EXPECT_EQ(first_message("LNK1104: ???????z.lib?").field("file"), "z.lib");
}

TEST(Messages, CodesAndSeveritiesGiveTheRole) {
  EXPECT_EQ(first_message("LINK : fatal error LNK1999: something").id, "other-code");
  EXPECT_EQ(first_message("LNK4999: something").role, Role::warning);
  EXPECT_EQ(first_message("a.cpp(3,1): error C2999: something").id, "compiler-error");
  EXPECT_EQ(first_message("a.cpp:3:1: error: something").role, Role::candidate);
  const Diagnostic call = first_message(
      "a.cu(7): warning #20011-D: calling a __host__ function(\"f\") from a __host__ __device__ "
      "function(\"g\") is not allowed");
  EXPECT_EQ(call.code, "20011");
  EXPECT_EQ(call.role, Role::warning);
  EXPECT_EQ(call.field("source_line"), "7");
}

TEST(Messages, OtherProgramsWordsAreNoLinkErrors) {
  for (const char* line :
       {"error: cannot open .git/FETCH_HEAD: Permission denied", "cannot find module",
        "I get LNK2019 when I build", "  12 | puts(\"x: undefined reference to y\");"}) {
    for (const Failure& failure : read(line).failures)
      EXPECT_NE(failure.diagnostics.at(0).role, Role::error) << line;
  }
}

TEST(Details, GiveThePlaceOfAReference) {
  EXPECT_THAT(names("a.o: in function `g':\na.c:(.text+0x1): undefined reference to `f'\nlibz.so: "
                    "undefined reference to `h'\n"),
              ElementsAre("f|g|a.o", "h||libz.so"));
  EXPECT_THAT(names("ld.lld: error: undefined symbol: f\n>>> referenced by a.c:3\n>>>              "
                    " a.o:(g) in archive libz.a\n"),
              ElementsAre("f|g|libz.a(a.o)"));
  EXPECT_THAT(names("Undefined symbols for architecture arm64:\n  \"_f\", referenced from:\n      "
                    "_g in a.o\n  \"_h\", referenced from:\n      _main in libz.a(b.o)\n"),
              ElementsAre("_f|_g|a.o", "_h|_main|libz.a(b.o)"));
}

TEST(Details, NameBothSidesOfAConflict) {
  EXPECT_THAT(table(read("ld.lld: error: duplicate symbol: f\n>>> defined at a.c\n>>>            "
                         "a.o:(f)\n>>> defined at b.c\n>>>            b.o:(.text+0x0)\n"),
                    {"object", "origin"}),
              ElementsAre("a.o|b.o"));
  EXPECT_THAT(table(read("lld-link: error: /failifmismatch: mismatch detected for 'K':\n>>> a.obj "
                         "has value 1\n>>> b.obj has value 2\n"),
                    {"object", "other_value", "origin", "value"}),
              ElementsAre("a.obj|1|b.obj|2"));
}

TEST(Details, HoldTheLinesBeforeAndAfter) {
  EXPECT_THAT(first_message("In file included from a.c:1:\nb.h:2:10: fatal error: z.h: No such "
                            "file or directory\n    2 | #include <z.h>\ncompilation terminated.\n")
                  .details,
              ElementsAre("In file included from a.c:1:", "2 | #include <z.h>"));
}

TEST(Steps, ARepeatedBlockCountsOnceButARepeatedLineTwice) {
  EXPECT_EQ(names(chinese_log + "Build FAILED.\n" + wrapped(chinese_log, 119, true)).size(), 2);
  EXPECT_EQ(names(gnu_log + gnu_log).size(), 2);
  EXPECT_EQ(
      names(repeated("a.cu(7): error: identifier \"f\" is undefined in device code\n\n", 2)).size(),
      2);
}

TEST(Steps, InterleavedProjectsStayApartAndKeepLateWarnings) {
  const Log log = read(
      "1>a.obj : error LNK2001: unresolved external symbol f\n"
      "2>b.obj : error LNK2001: unresolved external symbol g\n"
      "1>a.exe : fatal error LNK1120: 1 unresolved externals\n"
      "1>z.lib : warning LNK4272: library machine type 'x86' conflicts with target machine type "
      "'x64'\n");
  EXPECT_EQ(log.failures.size(), 2);
  EXPECT_THAT(table(log, {"origin"}), ElementsAre("a.obj", "z.lib", "b.obj"));
}

TEST(Steps, TakeTheCommandThatTheLogShows) {
  const std::pair<std::string, std::string> cases[] = {
      {"FAILED: studio\n: && /usr/bin/c++ kiln.cpp.o -o studio && :\n",
       ": && /usr/bin/c++ kiln.cpp.o -o studio && :"},
      {"g++ kiln.cpp.o -o studio\ng++ -c other.cpp\n", "g++ kiln.cpp.o -o studio"},
      {"  = note: LC_ALL=\"C\" \"cc\" \"-m64\" \"a.o\"\n", "LC_ALL=\"C\" \"cc\" \"-m64\" \"a.o\""},
      {"LINK Pass 1: command \"C:\\VS 17\\link.exe /nologo a.obj\" failed (exit code 1120) with "
       "the following output:\n",
       "C:\\VS 17\\link.exe /nologo a.obj"},
      {"CXX/LD -o studio\n", ""}};
  for (const auto& [before, command] : cases)
    EXPECT_EQ(read(before + gnu_log).failures.at(0).command_line, command);
  const Log log = read("cd /src/build && g++ a.o -o studio\n" + gnu_log +
                       "make: *** [Makefile:9: studio] Error 1\n");
  EXPECT_EQ(log.failures.at(0).directory, "/src/build");
  EXPECT_EQ(log.failures.at(0).target, "studio");
  EXPECT_EQ(log.failures.at(0).output, "studio");
  EXPECT_THAT(log.build_systems, ElementsAre("cmake", "make"));
}

TEST(Steps, AProbeCountsOnlyIfItIsOfTheCompilerItself) {
  const std::string probe =
      "cc CMakeFiles/cmTC_1a.dir/t.c.o -o cmTC_1a -lz\n/usr/bin/ld: cannot find -lz\ncollect2: "
      "error: ld returned 1 exit status\n";
  EXPECT_TRUE(read(probe).failures.empty());
  EXPECT_EQ(read("  is not able to compile a simple test program.\n" + probe).failures.size(), 1);
  EXPECT_EQ(read("-- Looking for zlib\n" + probe + repeated(chatter, 9) + gnu_log).failures.size(),
            1);
}

TEST(Steps, ASingleCommandIsOneFailure) {
  EXPECT_EQ(read_log(catalogs(), gnu_log + chinese_log, {.single_command = true}).failures.size(),
            1);
}

TEST(Fragments, AnMsvcMessageIsReadWithoutItsCode) {
  for (const char* line : {"unresolved external symbol __imp_Kiln referenced in function main",
                           "a.obj : error LNK 2019: unresolved external symbol __imp_Kiln",
                           "2.无法解析的外部符号 __imp_Kiln，函数 main 中引用了该符号",
                           "__imp_Kiln 외부 기호를 확인할 수 없습니다.",
                           "Error\t1\tunresolved external symbol __imp_Kiln\tC:\\a.obj\tpots"}) {
    EXPECT_THAT(table(read(line), {"id", "symbol"}), ElementsAre("undefined-symbol|__imp_Kiln"))
        << line;
  }
  EXPECT_THAT(table(read("无法打开文件“kiln.lib”"), {"id", "file"}),
              ElementsAre("cannot-open-file|kiln.lib"));
}

TEST(Fragments, AGnuMessageIsReadWithoutItsStart) {
  for (const char* line : {"kiln.h: No such file or directory", "'kiln.h' file not found",
                           "a.c:3:18: error: kiln.h: No such file or directory",
                           "a.c:3:10: fatal error: kiln.h: 没有那个文件或目录"}) {
    EXPECT_THAT(table(read(line), {"id", "header"}), ElementsAre("header-not-found|kiln.h"))
        << line;
  }
  EXPECT_EQ(first_message("cannot find -lkiln").id, "input-not-found");
}

TEST(Fragments, ProseIsNoMessage) {
  for (const char* line :
       {"I have an unresolved external symbol error", "it is already defined in the header",
        "cannot open file 'notes.txt'", "rm: cannot remove 'a.h': No such file or directory",
        "how do I fix an undefined reference to a function"}) {
    EXPECT_THAT(read(line).failures, testing::IsEmpty()) << line;
  }
}

TEST(Pastes, ANameEndsAtItsClosingQuote) {
  for (const char* log : {"I get undefined reference to `glaze' when I link",
                          "a.c|12|undefined reference to `glaze'|",
                          "undefined reference to `glaze'\ta.c\t/pots\tline 12\tC/C++ Problem",
                          "a.c:(.text+0x5): undefined reference toglaze'",
                          "a.c:(.text+0x5): undefined reference to `glaze' collect2: error: ld "
                          "returned 1 exit status",
                          "ld.lld: error: undefined symbol: glaze   >>> referenced by a.c"}) {
    EXPECT_THAT(table(read(log), {"symbol"}), ElementsAre("glaze")) << log;
  }
  EXPECT_EQ(first_message("a.o: undefined reference to `f()::'lambda'()'").field("symbol"),
            "f()::'lambda'()");
}

TEST(Pastes, ErrorListRowsSurviveMarkdown) {
  for (const char* log :
       {"| Error | LNK2001 | unresolved external symbol __imp_Kiln | pots | C:\\a.obj | 1 |",
        "File Line Error LNK2001 unresolved external symbol __imp_Kiln pots C:\\a.obj 1",
        "a.obj : error LNK2001: unresolved external symbol **imp_Kiln"}) {
    EXPECT_THAT(table(read(log), {"symbol"}), ElementsAre("__imp_Kiln")) << log;
  }
}

TEST(Pastes, Ld64sListIsPartedWhenItRanTogether) {
  EXPECT_THAT(names("Undefined symbols for architecture arm64: \"_fire\", referenced from: _main "
                    "in a.o \"_glaze\", referenced from: _main in b.o ld: symbol(s) not found"),
              ElementsAre("_fire|_main|a.o", "_glaze|_main|b.o"));
}

TEST(Pastes, CompilerErrorsArePartedWhenTheyRanTogether) {
  EXPECT_THAT(table(read("a.cu(3): error: identifier \"n\" is undefined b.cu(9): error: identifier "
                         "\"m\" is undefined"),
                    {"source", "name"}),
              ElementsAre("a.cu|n", "b.cu|m"));
}

TEST(Pastes, NoBreakSpacesAreSpaces) {
  const std::string log = "g++ a.o -o app\na.o: undefined reference to `f(int, char)'\n";
  const Failure step = read(replace_all(log, " ", "\u00A0")).failures.at(0);
  EXPECT_EQ(step.command_line, "g++ a.o -o app");
  EXPECT_EQ(step.diagnostics.at(0).field("symbol"), "f(int, char)");
}

TEST(Tools, AnAbiTagIsPartOfTheName) {
  for (const char* log : {"mold: error: undefined symbol: name[abi:cxx11]()",
                          "  \"name[abi:cxx11]()\", referenced from:"}) {
    EXPECT_EQ(first_message(log).field("symbol"), "name[abi:cxx11]()") << log;
  }
}

TEST(Tools, EachFlavourOfLldHasItsPlatformsTool) {
  EXPECT_EQ(first_message("lld-link: error: undefined symbol: f").tool, "lld-link");
  EXPECT_EQ(first_message("lld-link: : error : undefined symbol: f").tool, "lld-link");
  EXPECT_EQ(first_message("ld64.lld: error: undefined symbol: _f").tool, "ld64");
  EXPECT_EQ(first_message("ld.lld: error: undefined symbol: f").tool, "lld");
}

TEST(LargeLogs, FindMessagesInTheMiddleWhateverThePieces) {
  const std::string filler = repeated(chatter, 8000);
  const std::string log = filler + wrapped(gnu_log, 80, false) + filler +
                          to_code_page("GBK", "a.o:(.text+0x1)：对‘fire’未定义的引用\n").value() +
                          filler;
  for (const size_t size : {size_t{7}, size_t{4097}, log.size()}) {
    LogReader reader(catalogs(), {});
    for (size_t at = 0; at < log.size(); at += size)
      reader.feed(std::string_view(log).substr(at, size));
    const Log result = reader.finish();
    EXPECT_THAT(table(result, {"symbol"}), ElementsAre(testing::_, "glaze_mix", "fire"));
    EXPECT_EQ(result.failures.at(0).diagnostics.at(0).line, 8001);
  }
}

TEST(LargeLogs, ReportTheLimitsThatTheyPass) {
  const Log long_line = read(std::string(log_limits::line_length + 9000, 'x') + "\n" + gnu_log);
  EXPECT_THAT(long_line.limits, ElementsAre(LimitReached{"line-length", log_limits::line_length}));
  EXPECT_EQ(table(long_line, {"id"}).size(), 2);

  const Log many = read(repeated("a.o: undefined reference to `f'\n", log_limits::errors_kept + 1));
  EXPECT_THAT(many.limits, ElementsAre(LimitReached{"errors-kept", log_limits::errors_kept}));
  EXPECT_EQ(many.failures.at(0).diagnostics.size(), log_limits::errors_kept);
}

TEST(LargeLogs, WarningsDoNotCrowdOutErrors) {
  const Log log = read(repeated("ld: skipping incompatible z.a when searching for -lz\n",
                                2 * log_limits::warnings_kept) +
                       gnu_log);
  EXPECT_EQ(table(log, {"symbol"}).back(), "glaze_mix");
  EXPECT_LE(table(log, {"id"}).size(), log_limits::warnings_kept + 2);
  EXPECT_THAT(log.limits, ElementsAre(LimitReached{"warnings-kept", log_limits::warnings_kept}));
}

TEST(Excerpt, KeepsOrdinaryOutputWholeAndTheErrorsOfHugeOutput) {
  Excerpt small;
  small.feed("a\xFF\r\n");
  EXPECT_EQ(small.take().text, "a\xFF\r\n");

  Excerpt huge;
  const std::string filler = repeated(chatter, 300'000);
  for (const std::string* piece : {&filler, &gnu_log, &filler}) huge.feed(*piece);
  const std::string kept = huge.take().text;
  EXPECT_LT(kept.size(), log_limits::excerpt_whole_size + (1 << 20));
  EXPECT_EQ(names(kept), names(gnu_log));
}

}  // namespace
}  // namespace linkdoctor
