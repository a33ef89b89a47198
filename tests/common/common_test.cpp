#include <gmock/gmock.h>

#include "common/data_file.h"
#include "common/glob.h"
#include "common/input_error.h"
#include "common/packed_data.h"
#include "common/paths.h"
#include "common/pattern.h"

namespace linkdoctor {
namespace {

using Pair = std::pair<const char*, const char*>;
using testing::StartsWith;

TEST(Glob, MatchesTheWholeText) {
  const Pair matching[] = {{"", ""},
                           {"*", ""},
                           {"cudnn[A-Z]*", "cudnnCreate"},
                           {"cudnn*_v?", "cudnnGet_v_v3"},
                           {"*a*b", "xaxbxab"},
                           {"[sdcz]gemm_", "zgemm_"},
                           {"[a-c0-9_]", "7"},
                           {"[a-]", "-"},
                           {"a[b", "a[b"}};
  for (const auto& [glob, text] : matching) EXPECT_TRUE(glob_matches(glob, text)) << glob;
  const Pair others[] = {{"", "a"},       {"?", ""},       {"cudnn[A-Z]*", "cudnn_ops"},
                         {"gl", "glob"},  {"lob", "glob"}, {"Gl*", "glob"},
                         {"*a*b", "aba"}, {"[a-c]", "-"},  {"a.c", "abc"}};
  for (const auto& [glob, text] : others) EXPECT_FALSE(glob_matches(glob, text)) << glob;
}

TEST(Glob, DoesNotBacktrackExponentially) {
  EXPECT_FALSE(glob_matches("*a*a*a*a*a*a*a*a*a*a*b", std::string(100'000, 'a')));
}

TEST(Glob, CountsTheCharactersThatItFixes) {
  EXPECT_EQ(glob_specificity("*"), 0U);
  EXPECT_EQ(glob_specificity("cudnn[A-Z]*"), 6U);
  EXPECT_GT(glob_specificity("cv::dnn::*"), glob_specificity("cv::*"));
}

TEST(Paths, TakeBothSeparatorsEverywhere) {
  EXPECT_EQ(file_name(R"(C:\build/lib\ops.lib)"), "ops.lib");
  EXPECT_EQ(file_name("folder/"), "");
  EXPECT_EQ(directory_of(R"(C:\build\ops.lib)"), R"(C:\build)");
  EXPECT_EQ(directory_of("/ops.a"), "/");
  EXPECT_EQ(directory_of("ops.a"), "");
  EXPECT_EQ(file_stem("a.dir/conv.cu.obj"), "conv.cu");
  EXPECT_EQ(file_extension("KERNEL32.LIB"), ".lib");
  EXPECT_EQ(file_extension("a.dir/app"), "");
}

TEST(Paths, JoinUnlessAbsolute) {
  EXPECT_EQ(join_path("build", "a.o"), "build/a.o");
  EXPECT_EQ(join_path("build\\", "a.o"), "build\\a.o");
  EXPECT_EQ(join_path("", "a.o"), "a.o");
  for (const char* path : {"/lib/a.o", R"(C:\a.obj)", "d:/a.obj", R"(\\host\share\a.obj)"}) {
    EXPECT_EQ(join_path("build", path), path);
  }
}

TEST(Paths, NormalFormResolvesDots) {
  const Pair cases[] = {{"a/./b//c/", "a/b/c"},
                        {"a/b/../../c", "c"},
                        {"a/..", "."},
                        {"", "."},
                        {"../../a", "../../a"},
                        {"/../a", "/a"},
                        {"/", "/"},
                        {R"(C:\a\..\b)", "C:/b"},
                        {R"(C:\a\..\..\b)", "C:/b"},
                        {R"(C:\a\..)", "C:/"},
                        {R"(\\host\share\a)", "//host/share/a"}};
  for (const auto& [path, normal] : cases) EXPECT_EQ(normal_path(path), normal) << path;
}

TEST(Paths, LibraryNameIsWhatDashLTakes) {
  for (const char* path : {"-lz", "-l:libz.a", "/usr/lib/libz.so.1.2.13", "libz.so", "libz.dll.a",
                           R"(C:\lib\z.lib)", "z.LIB", "z.dll", "libz.dylib", "libz.tbd",
                           "lib/libz.a(crc32.o)", R"(z.lib(CMakeFiles\z.dir\crc32.obj))", "z"}) {
    EXPECT_EQ(library_name(path), "z") << path;
  }
  EXPECT_EQ(library_name("libcmt.lib"), "libcmt");
  EXPECT_EQ(library_name("libpython3.11.so.1.0"), "python3.11");
  EXPECT_EQ(library_name("library.o"), "library.o");
}

TEST(Paths, OnlyAMemberIsTakenOff) {
  EXPECT_EQ(without_member(R"(C:\Program Files (x86)\z.lib(crc32.obj))"),
            R"(C:\Program Files (x86)\z.lib)");
  EXPECT_EQ(without_member("libz.a(copy(1).o)"), "libz.a");
  EXPECT_EQ(without_member("copy(1).o"), "copy(1).o");
}

TEST(Strings, SplitJoinAndReplace) {
  EXPECT_EQ(split(",a,,b,", ','), Strings({"a", "b"}));
  EXPECT_EQ(join({"", "a", ""}, "-"), "-a-");
  EXPECT_EQ(replace_all("aaa", "a", "aa"), "aaaaaa");
  EXPECT_EQ(replace_all("abc", "", "x"), "abc");
  EXPECT_EQ(trim(" \t a b\r\n"), "a b");
  EXPECT_EQ(to_lower("LÉ.LIB"), "lÉ.lib");
}

TEST(Strings, ANumberIsTheWholeText) {
  EXPECT_EQ(to_number("-86"), -86);
  for (const char* text : {"", "86a", " 86", "8.6", "99999999999999999999"}) {
    EXPECT_FALSE(to_number(text)) << text;
  }
}

TEST(Pattern, GivesGroupsWithTheirNames) {
  const Pattern pattern(R"((?P<kind>sm|compute)_(\d+)([a-z])?)");
  EXPECT_EQ(pattern.error(), "");
  EXPECT_EQ(pattern.group_names(), Strings({"", "kind", "", ""}));
  EXPECT_THAT(pattern.search("-arch=sm_86").value(), testing::ElementsAre("sm_86", "sm", "86", ""));
  EXPECT_EQ(pattern.replace_all("compute_50,sm_50", "\\1_80"), "compute_80,sm_80");
  EXPECT_FALSE(pattern.search("sm_"));
}

TEST(Pattern, ABadOneSaysWhyAndMatchesNothing) {
  const Pattern pattern("(open");
  EXPECT_THAT(pattern.error(), StartsWith("missing )"));
  EXPECT_FALSE(pattern.found_in("(open"));
  EXPECT_FALSE(pattern.search("(open"));
}

std::string refusal(const std::string& text, void (*use)(const DataNode&) = nullptr) {
  try {
    const DataNode root = parse_data_file({"mine/a.toml", text});
    if (use != nullptr) use(root);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(DataFile, ReadsEachType) {
  const DataNode root = parse_data_file(
      {"a.toml", "format = 1\none = '한'\nmany = ['a', 'b']\n[[row]]\nsize = -3\non = true\n"});
  EXPECT_EQ(root.strings_at("one"), Strings{"한"});
  EXPECT_EQ(root.strings_at("many"), Strings({"a", "b"}));
  EXPECT_EQ(root.string_at("absent", "fallback"), "fallback");
  EXPECT_TRUE(root.tables_at("absent").empty());
  const DataNode& row = root.tables_at("row").at(0);
  EXPECT_EQ(row.at("size").integer(), -3);
  EXPECT_TRUE(row.at("on").boolean());
  EXPECT_EQ(row.at("on").line, 6U);
}

TEST(DataFile, RefusesBadTomlWithFileLineAndReason) {
  const Pair cases[] = {{"", "1: 'format' is missing"},
                        {"\nformat = 2", "2: format 2 is not one that this linkdoctor reads"},
                        {"format = '1'", "1: 'format' must be a whole number"},
                        {"format = 1\n\nname = 'open", "3: Error while parsing"},
                        {"format = 1\na = 1\na = 2", "3: Error while parsing"},
                        {"format = 1\nname = '\xff'", "2: "},
                        {"format = 1\nadded = 11.2", "2: 'added' is a fraction or a date"}};
  for (const auto& [text, reason] : cases) {
    EXPECT_THAT(refusal(text), StartsWith(std::string("mine/a.toml:") + reason));
  }
  EXPECT_THAT(refusal("format = 1\na = " + std::string(100'000, '[')), StartsWith("mine/a.toml:2"));
}

TEST(DataFile, RefusesTheWrongShapeAtItsOwnLine) {
  const std::string text = "format = 1\nlist = ['a',\n  3]\n[table]\nword = 'x'\n";
  EXPECT_EQ(refusal(text, [](const DataNode& root) { root.strings_at("list"); }),
            "mine/a.toml:3: 'list' must be a string");
  EXPECT_EQ(refusal(text, [](const DataNode& root) { root.at("table").at("id"); }),
            "mine/a.toml:4: 'id' is missing");
  EXPECT_EQ(refusal(text, [](const DataNode& root) { root.tables_at("table"); }),
            "mine/a.toml:4: 'table' must be a list of tables, written [[table]]");
  EXPECT_EQ(refusal(text, [](const DataNode& root) { root.at("table").at("word").boolean(); }),
            "mine/a.toml:5: 'word' must be true or false");
  EXPECT_EQ(refusal(text,
                    [](const DataNode& root) {
                      root.at("table").allow_only({"a", "b"});
                    }),
            "mine/a.toml:5: unknown key 'word'; the keys here are a, b");
}

TEST(DataFile, KeepsValuesAndLinesWhenPacked) {
  const std::string long_word(300, 'x');
  const std::string text = "format = 1" + std::string(200, '\n') +
                           "[[rule]]\nweak = true\nforms = ['', '" + long_word + "']\n";
  const std::string packed = pack(parse_data_file({"a.toml", text}));
  const DataNode root = parse_data_file({.path = "a.toml", .packed = packed});
  const DataNode& rule = root.tables_at("rule").at(0);
  EXPECT_EQ(root.at("format").integer(), 1);
  EXPECT_TRUE(rule.at("weak").boolean());
  EXPECT_EQ(rule.strings_at("forms"), (Strings{"", long_word}));
  EXPECT_EQ(rule.at("forms").line, 203U);
  EXPECT_EQ(rule.at("forms").path, "a.toml");
}

}  // namespace
}  // namespace linkdoctor
