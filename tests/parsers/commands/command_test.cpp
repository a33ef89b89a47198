#include "parsers/commands/command.h"

#include <gtest/gtest.h>

#include <map>

#include "parsers/commands/rewrite.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

using Kind = ArgumentKind;
using Texts = std::map<std::string, std::string>;

Command parse(std::string_view line, const Texts& files = {}) {
  return parse_command(split(line, ' '), [&](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  });
}

std::string values(const Command& command, Kind kind) {
  return join(command.values(kind), " ");
}

std::string line_of(const Command& command) {
  return join(command.argv(), " ");
}

TEST(Command, KnowsToolsByTheirManyNames) {
  const std::pair<Tool, Strings> cases[] = {
      {Tool::gnu_driver,
       {"cc", "/usr/bin/g++-12", "clang++-16", "x86_64-w64-mingw32-g++-posix", "GCC.EXE"}},
      {Tool::gnu_linker, {"ld", "ld.gold", "ld.lld-14", "mold", "x86_64-conda-linux-gnu-ld"}},
      {Tool::msvc_linker, {R"(C:\VC\bin\LINK.EXE)", "lld-link", "lld-link-14"}},
      {Tool::msvc_driver, {"cl.exe", "clang-cl-14"}},
      {Tool::nvcc, {"/opt/cuda/bin/nvcc", "nvcc.exe"}},
      {Tool::unknown, {"make", "pip", "build", "gcc-ar", "ldd", "unlink", "distcc", ""}}};
  for (const auto& [tool, names] : cases) {
    for (const std::string& name : names) EXPECT_EQ(tool_of(name), tool) << name;
  }
  EXPECT_EQ(parse("clang --driver-mode=cl a.c").tool, Tool::msvc_driver);
}

TEST(Command, LooksPastLaunchers) {
  for (const std::string launchers : {"ccache", "env A=b sccache", "nice -n 5 linkdoctor ccache",
                                      "cmake -E vs_link_exe --intdir=a.dir --manifests --"}) {
    const Command command = parse(launchers + " g++ a.o");
    EXPECT_EQ(join(command.launchers, " "), launchers);
    EXPECT_EQ(command.program, "g++");
    EXPECT_EQ(line_of(command), launchers + " g++ a.o");
  }
  for (const char* line : {"make CC=gcc gcc", "sh -c gcc", "cmake --build gcc", "ccache", ""}) {
    EXPECT_EQ(parse(line).tool, Tool::unknown) << line;
  }
}

TEST(Command, ReadsAGnuDriver) {
  const Command command = parse(
      "g++ -O2 -I inc -Isrc -isystem sys -D A=b.c main.cpp b.o -L lib -L. -l m -lz "
      "-l:libq.a libr.so.1 -MF a.d -o first -oapp");
  EXPECT_EQ(values(command, Kind::source), "main.cpp");
  EXPECT_EQ(values(command, Kind::input), "b.o libr.so.1");
  EXPECT_EQ(values(command, Kind::library), "m z :libq.a");
  EXPECT_EQ(values(command, Kind::library_directory), "lib .");
  EXPECT_EQ(values(command, Kind::include_directory), "inc src");
  EXPECT_EQ(values(command, Kind::side_output), "a.d");
  EXPECT_EQ(command.output(), "app");
  EXPECT_TRUE(command.values(Kind::unknown).empty());
  EXPECT_EQ(values(parse("gcc -x c program.txt -x none b.o"), Kind::source), "program.txt");
}

TEST(Command, ReadsWhatADriverPassesToTheLinker) {
  const Command command = parse(
      "gcc a.o -Wl,-rpath,/opt/lib,-lq,-Map=a.map -Wl,--out-implib -Wl,a.dll.a -Xlinker -L "
      "-Xlinker more -Wl,--whole-archive,libw.a -Wl,-S");
  EXPECT_EQ(command.value_of({"-rpath"}), "/opt/lib");
  EXPECT_EQ(values(command, Kind::library), "q");
  EXPECT_EQ(values(command, Kind::side_output), "a.map a.dll.a");
  EXPECT_EQ(values(command, Kind::library_directory), "more");
  EXPECT_EQ(values(command, Kind::input), "a.o libw.a");
  EXPECT_TRUE(command.last({"-whole-archive"})->for_linker);
  EXPECT_TRUE(command.links());
}

TEST(Command, ReadsAGnuLinker) {
  const Command command = parse(
      "ld -m elf_x86_64 --sysroot=/sys -soname liba.so -shared --library=q --library-path lib "
      "-z defs a.o -lz --output=liba.so --mystery");
  EXPECT_EQ(values(command, Kind::input), "a.o");
  EXPECT_EQ(values(command, Kind::library), "q z");
  EXPECT_EQ(values(command, Kind::library_directory), "lib");
  EXPECT_EQ(command.value_of({"-sysroot"}), "/sys");
  EXPECT_EQ(command.output(), "liba.so");
  EXPECT_TRUE(command.makes_shared_library());
  EXPECT_EQ(command.arguments.back().kind, Kind::unknown);
}

TEST(Command, ReadsNvcc) {
  const Command command = parse(
      "nvcc -lineinfo -gencode arch=compute_80,code=sm_80 -Xcompiler -fPIC,-Ihost -Xlinker=-lq "
      "--library cudnn k.cu b.o --output-file app");
  EXPECT_EQ(values(command, Kind::library), "q cudnn");
  EXPECT_EQ(values(command, Kind::include_directory), "host");
  EXPECT_EQ(values(command, Kind::source), "k.cu");
  EXPECT_EQ(command.value_of({"-gencode"}), "arch=compute_80,code=sm_80");
  EXPECT_EQ(command.output(), "app");
  EXPECT_TRUE(command.values(Kind::unknown).empty());
}

TEST(Command, ReadsMsvcTools) {
  const Command link = parse(
      R"(link /NOLOGO -Out:C:\b\a.dll /DLL /LIBPATH:C:\lib /DEFAULTLIB:q /IMPLIB:a.lib a.obj )"
      "/home/b.obj z.lib");
  EXPECT_EQ(link.output(), R"(C:\b\a.dll)");
  EXPECT_EQ(values(link, Kind::input), "a.obj /home/b.obj z.lib");
  EXPECT_EQ(values(link, Kind::library), "q");
  EXPECT_EQ(values(link, Kind::library_directory), R"(C:\lib)");
  EXPECT_EQ(values(link, Kind::side_output), "a.lib");
  EXPECT_TRUE(link.makes_shared_library());

  const Command cl = parse("cl /I inc /DA /MD a.cpp b.obj /Fe:a.exe /link /DEBUG /LIBPATH:lib");
  EXPECT_EQ(values(cl, Kind::source), "a.cpp");
  EXPECT_EQ(values(cl, Kind::include_directory), "inc");
  EXPECT_EQ(values(cl, Kind::library_directory), "lib");
  EXPECT_EQ(cl.output(), "a.exe");
  EXPECT_TRUE(cl.last({"/debug"})->for_linker);
}

TEST(Command, KnowsWhetherItLinks) {
  for (const char* line : {"gcc a.c", "gcc a.o -Wl,-E", "ld -S a.o", "nvcc k.cu", "cl a.c"}) {
    EXPECT_TRUE(parse(line).links()) << line;
  }
  for (const char* line :
       {"gcc -c a.c", "gcc -E a.c", "nvcc -dc k.cu", "cl -c a.c", "make", "link /lib a.obj"}) {
    EXPECT_FALSE(parse(line).links()) << line;
  }
}

TEST(ResponseFiles, AreExpandedInPlaceAndKeptInTheCommand) {
  const Command command =
      parse("gcc a.o @outer -lm", {{"outer", "'b c.o'\n@inner d.o"}, {"inner", "e\\ f.o\r\n"}});
  EXPECT_EQ(command.words, Strings({"a.o", "b c.o", "e f.o", "d.o", "-lm"}));
  EXPECT_EQ(line_of(command), "gcc a.o @outer -lm");
  EXPECT_TRUE(command.limits.empty());
  EXPECT_EQ(values(parse("nvcc --options-file f", {{"f", "k.o"}}), Kind::input), "k.o");
  EXPECT_EQ(values(parse("gcc -Wl,@f", {{"f", "-Map a.map"}}), Kind::side_output), "a.map");
  EXPECT_EQ(line_of(parse("gcc -Wl,@f a.o", {{"f", "-Map a.map"}})), "gcc -Wl,@f a.o");
}

TEST(ResponseFiles, MayBeUtf16WithWindowsQuoting) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t c : std::u16string_view(u"\"C:\\빌드 폴더\\a.obj\"\r\nlib\\z.lib")) {
    bytes += {static_cast<char>(c & 0xFF), static_cast<char>(c >> 8)};
  }
  EXPECT_EQ(parse("link @f", {{"f", bytes}}).words,
            Strings({"C:\\빌드 폴더\\a.obj", "lib\\z.lib"}));
  EXPECT_EQ(parse("link @f", {{"f", "\xEF\xBB\xBF/dll"}}).words, Strings{"/dll"});
}

TEST(ResponseFiles, ClsLinkOptionEndsWithItsLine) {
  const Command cl = parse("cl @f c.cpp", {{"f", "a.cpp /link /LIBPATH:lib\r\n/DB b.cpp\r\n"}});
  EXPECT_EQ(values(cl, Kind::source), "a.cpp b.cpp c.cpp");
  EXPECT_EQ(values(cl, Kind::library_directory), "lib");
  EXPECT_EQ(line_of(cl), "cl a.cpp /DB b.cpp c.cpp /link /LIBPATH:lib");
}

TEST(ResponseFiles, ALoopOrTooDeepANestIsALimit) {
  const std::vector<LimitReached> limit = {{"response-files", deepest_response_file}};
  const Command loop = parse("gcc @a", {{"a", "a.o @b"}, {"b", "b.o @a"}});
  EXPECT_EQ(values(loop, Kind::input), "a.o b.o");
  EXPECT_EQ(loop.limits, limit);
  EXPECT_TRUE(parse("gcc @a @a", {{"a", "a.o"}}).limits.empty());

  Texts chain;
  for (size_t i = 0; i < 100; ++i) chain[std::to_string(i)] = "a.o @" + std::to_string(i + 1);
  EXPECT_EQ(parse("gcc @0", chain).values(Kind::input).size(), deepest_response_file);
  EXPECT_EQ(parse("gcc @0", chain).limits, limit);
}

TEST(ResponseFiles, OneThatCannotBeReadMayHoldAnything) {
  EXPECT_EQ(values(parse("gcc @absent"), Kind::unknown), "@absent");
  EXPECT_EQ(values(parse("link @absent"), Kind::unknown), "@absent");
  EXPECT_EQ(parse("npm @f", {{"f", "a.o"}}).words, Strings{"@f"});
}

std::string replaced(std::string_view line, size_t argument, const Strings& words = {}) {
  Command command = parse(line);
  replace_argument(command, argument, words);
  return line_of(command);
}

TEST(Rewrite, ChangesOnePieceAndKeepsTheRest) {
  EXPECT_EQ(replaced("gcc a.o -l m -lz", 1, {"libm.a"}), "gcc a.o libm.a -lz");
  EXPECT_EQ(replaced("gcc -Wl,-la,-lb,-lc x.o", 0), "gcc -Wl,-lb,-lc x.o");
  EXPECT_EQ(replaced("gcc -Wl,-la,-lb,-lc x.o", 1, {"-ld"}), "gcc -Wl,-la,-lc -ld x.o");
  EXPECT_EQ(replaced("gcc -Wl,-la,-lb,-lc x.o", 2), "gcc -Wl,-la,-lb x.o");
  EXPECT_EQ(replaced("gcc -Wl,-rpath,lib x.o", 0), "gcc x.o");
  EXPECT_EQ(replaced("gcc -Wl,-rpath -Wl,lib x.o", 0), "gcc x.o");
  EXPECT_EQ(replaced("gcc -Xlinker -rpath -Xlinker lib x.o", 0), "gcc x.o");
  EXPECT_EQ(replaced("nvcc -Xcompiler=-fPIC x.o", 0), "nvcc x.o");

  Command command = parse("gcc -Wl,-s,-Map=a.map,-lz");
  set_value(command, 1, "out/b.map");
  EXPECT_EQ(line_of(command), "gcc -Wl,-s,-Map=out/b.map,-lz");
  EXPECT_EQ(values(command, Kind::library), "z");
}

TEST(Rewrite, SpellsLinkerOptionsForTheTool) {
  const std::pair<const char*, const char*> cases[] = {{"gcc a.o", "gcc a.o -Wl,-z,defs"},
                                                       {"nvcc a.o", "nvcc a.o -Xlinker -z,defs"},
                                                       {"ld a.o", "ld a.o -z defs"}};
  for (const auto& [before, after] : cases) {
    Command command = parse(before);
    append_linker_options(command, linker_words(command, {"-z", "defs"}));
    EXPECT_EQ(line_of(command), after);
  }
  Command cl = parse("cl a.c");
  append_linker_options(cl, {"/debug"});
  append_options(cl, {"/MD"});
  append_linker_options(cl, {"/dll"});
  EXPECT_EQ(line_of(cl), "cl a.c /MD /link /debug /dll");
}

TEST(Rewrite, SpellsOutOnlyAResponseFileThatChanged) {
  Command command =
      parse("gcc @objects @libraries", {{"objects", "a.o"}, {"libraries", "-la -lb"}});
  insert_words(command, 3, {"-lz"});
  EXPECT_EQ(line_of(command), "gcc @objects @libraries -lz");
  replace_argument(command, 1, {});
  EXPECT_EQ(line_of(command), "gcc @objects -lb -lz");
}

}  // namespace
}  // namespace linkdoctor
