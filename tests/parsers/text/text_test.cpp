#include <gmock/gmock.h>

#include "common/input_error.h"
#include "common/strings.h"
#include "parsers/text/code_page.h"
#include "parsers/text/decode.h"
#include "parsers/text/escapes.h"
#include "parsers/text/literal_set.h"
#include "parsers/text/sieve.h"
#include "parsers/text/utf16.h"
#include "parsers/text/utf8.h"
#include "parsers/text/wraps.h"

namespace linkdoctor {
namespace {

using testing::ElementsAre;

std::string encoded(const std::string& page, std::string_view text) {
  return to_code_page(page, text).value();
}

Rows rows_of(const Strings& lines) {
  LineDecoder decoder;
  Rows rows;
  for (const std::string& line : lines)
    make_rows(line, rows.size() + 1, decoder, [&](Row row) { rows.push_back(std::move(row)); });
  return rows;
}

Strings contents_of(const std::string& line) {
  Strings contents;
  for (const Row& row : rows_of({line})) contents.emplace_back(row.content());
  return contents;
}

TEST(Utf8, ReplacesEachBadByte) {
  EXPECT_EQ(valid_utf8("a\xFF가\xE2\x82"), "a\uFFFD가\uFFFD\uFFFD");
  EXPECT_FALSE(is_valid_utf8("\xC0\x80"));      // Overlong.
  EXPECT_FALSE(is_valid_utf8("\xED\xA0\x80"));  // A surrogate.
  EXPECT_TRUE(is_valid_utf8("\uFFFD\U0001F600"));
}

TEST(Utf8, MeasuresColumns) {
  EXPECT_EQ(display_width("a한中e\u0301"), 6);
}

TEST(Decode, DetectsTheCodePageOfEachLine) {
  const std::pair<std::string, std::string> lines[] = {
      {"CP949", "C:\\사용자\\바탕 화면\\a.obj\n"},    {"GBK", "D:\\新建文件夹\\项目\\a.obj\n"},
      {"CP932", "C:\\デスクトップ\\ソース\\a.obj\n"}, {"CP950", "D:\\新增資料夾\\專案\\a.obj\n"},
      {"CP1252", "C:\\Données\\Übung\\a.obj\n"},      {"CP1251", "C:\\Новая папка\\a.obj\n"},
      {"CP866", "C:\\Новая папка\\a.obj\n"},          {"UTF-8", "→ 완료\n"}};
  std::string bytes;
  std::string text;
  for (const auto& [page, line] : lines) {
    bytes += encoded(page, line);
    text += line;
  }
  EXPECT_EQ(decode_text(bytes), text);
}

TEST(Decode, ReadsUtf16WithAndWithoutAMark) {
  const std::string text = "上层\t가나 a.obj\r\n\r\n无法\r\nb.lib \U0001F600";
  for (const char* order : {"UTF-16LE", "UTF-16BE"}) {
    EXPECT_EQ(decode_text(encoded(order, "\uFEFF" + text)), text);
    EXPECT_EQ(decode_text(encoded(order, "/OUT:a.exe\r\n" + text)), "/OUT:a.exe\r\n" + text);
  }
}

TEST(Decode, ReadsUtf16BetweenNarrowLinesInAnyPieces) {
  const std::string before = std::string(700, 'x') + "\r\n";
  const std::string bytes = before + encoded("UTF-16LE", "错误\ta.obj\r\n") + "the end\r\n";
  for (const size_t size : {1, 3, 511, 4096}) {
    std::string text;
    Utf16Filter filter([&](std::string_view piece) { text += piece; });
    for (size_t at = 0; at < bytes.size(); at += size) filter.feed(bytes.substr(at, size));
    filter.finish();
    EXPECT_EQ(text, before + "错误\ta.obj\r\nthe end\r\n") << size;
  }
}

TEST(Decode, KeepsASurrogatePairThatIsCutBetweenPieces) {
  const std::string line = std::string(300, 'x') + "\U0001F600\n";
  std::string text;
  Utf16Filter filter([&](std::string_view piece) { text += piece; });
  for (const char byte : encoded("UTF-16LE", line)) filter.feed({&byte, 1});
  filter.finish();
  EXPECT_EQ(text, line);
}

TEST(Decode, ReplacesHalfOfASurrogatePair) {
  const std::string half = "\x3D\xD8";
  EXPECT_EQ(decode_text(encoded("UTF-16LE", "a.obj") + half + encoded("UTF-16LE", "b") + half),
            "a.obj\uFFFDb\uFFFD");
}

TEST(Decode, PrefersThePageThatWordingSettledIfItHasTheBytes) {
  LineDecoder decoder([](std::string_view text) { return contains(text, "외부 기호") ? 1 : 0; });
  for (const auto& [page, line] :
       {std::pair("CP949", "외부 기호"), std::pair("CP949", "C:\\뷁\\a.obj"),
        std::pair("CP1252", "C:\\Données\\Übung\\a.obj")}) {
    EXPECT_EQ(decoder.decode(encoded(page, line)), line);
  }
}

TEST(Decode, UndoesUtf8ThatWasShownAsCp1252) {
  LineDecoder decoder([](std::string_view /*text*/) { return 0; });
  EXPECT_EQ(decoder.decode("â€˜fooâ€™"), "‘foo’");
}

TEST(Decode, ObeysAGivenEncodingAndRefusesAnUnknownOne) {
  EXPECT_EQ(LineDecoder({}, "1251").decode("\xE0"), "а");
  EXPECT_THROW(LineDecoder({}, "runes"), InputError);
}

TEST(Escapes, RemovesColours) {
  EXPECT_EQ(without_colours("\x1B[1;31merror\x1B[0m\x1B[K: \x1B]8;;url\ax\x1B]8;;\a"), "error: x");
  EXPECT_EQ(without_colours("←[01m←[Kmain.c:←[m←[K error"), "main.c: error");
  EXPECT_EQ(without_colours("␛[31merror␛[0m a[1]"), "error a[1]");
}

TEST(Escapes, TellsStringsFromWindowsPaths) {
  EXPECT_EQ(unescape_string(R"(b"a\r\nC:\\x\xb0")"), "b\"a\r\nC:\\x\xB0\"");
  EXPECT_EQ(unescape_string(R"(build\x86\net.obj : error)"), std::nullopt);
  EXPECT_EQ(unescape_string(R"(C:\new\target.lib')"), std::nullopt);
}

TEST(Escapes, ResolvesMarkupButKeepsPaths) {
  EXPECT_EQ(without_markup("&quot;f&lt;T&gt;(a &amp;, b &)&#34;"), "\"f<T>(a &, b &)\"");
  EXPECT_EQ(without_markup(R"(\_\_imp\_f(char \*))"), "__imp_f(char *)");
  EXPECT_EQ(without_markup(R"(C:\build\_deps f(char \*))"), R"(C:\build\_deps f(char *))");
}

TEST(Margins, StripsStackedPrefixes) {
  for (const char* prefix :
       {"2026-01-02T03:04:05.6Z #7 1.25   ", "> [build] 12>", "  = note: ", "//1 > ",
        "C/C++: ", "E   ", "| ", "warning: z-sys@0.1.0: ", "[  +1 ms] ", "12:00:01 "}) {
    EXPECT_THAT(contents_of(prefix + std::string("a.o: b")), ElementsAre("a.o: b")) << prefix;
  }
  EXPECT_EQ(left_margin("[build] 12>  a").project, 12);
  EXPECT_THAT(contents_of(">>> referenced by a"), ElementsAre(">>> referenced by a"));
}

TEST(Margins, GivesTheInnerProjectOfTwo) {
  const RightMargin margin = strip_right_margin("text [C:\\a.vcxproj] [C:\\b.vcxproj]␍");
  EXPECT_EQ(margin.text, "text");
  EXPECT_EQ(margin.project_file, "C:\\a.vcxproj");
}

TEST(Rows, PartsProgressBarsAndLinesThatRanTogether) {
  EXPECT_THAT(contents_of("working\rld: x\r\r"), ElementsAre("working", "ld: x"));
  EXPECT_THAT(
      contents_of("1>a.obj : error LNK2001: x 1>C:\\my app\\a.exe : fatal error LNK1120: y"),
      ElementsAre("a.obj : error LNK2001: x", "C:\\my app\\a.exe : fatal error LNK1120: y"));
  EXPECT_THAT(contents_of("a.c:(.text+0x1): to `f' a.c:(.text+0x2): to `g' collect2: end"),
              testing::SizeIs(3));
}

TEST(Wraps, JoinsAtTheConsolesEdgeWithoutASpace) {
  const Rows rows = rows_of({std::string(80, 'a'), std::string(79, 'b'), "c"});
  EXPECT_TRUE(is_full_row(rows, 0));
  EXPECT_EQ(join_rows(rows, 0, 2), std::string(80, 'a') + std::string(79, 'b') + " c");
}

TEST(Wraps, TakesNoRowForFullBesideWiderOnes) {
  EXPECT_FALSE(is_full_row(rows_of({std::string(150, 'a'), std::string(80, 'b'), "c"}), 1));
}

TEST(Wraps, GuessesWhetherABreakWasASpace) {
  EXPECT_EQ(join_rows(rows_of({"f(unsigned", "int, flo", "at)"}), 0, 2), "f(unsigned int, float)");
}

TEST(Wraps, SeesOpenQuotesAndBrackets) {
  for (const char* text : {"to `f", "\"f", "f(a", "x [C:\\a", "对‘f", "std::map<int"}) {
    EXPECT_TRUE(is_unfinished(text)) << text;
  }
  for (const char* text : {"to `f'", "doesn't match 'a'", "A::operator<(A)"}) {
    EXPECT_FALSE(is_unfinished(text)) << text;
  }
}

TEST(LiteralSet, FindsALiteralAtEveryOffsetInAnyCase) {
  std::string sample;
  for (int i = 0; i < 20; ++i) sample += "needle ";
  LiteralSet set(sample);
  set.add("needle", 3);
  set.add("未定义", 1);
  set.add("four", 4);
  for (size_t offset = 0; offset < 20; ++offset) {
    for (const char* rest : {"NeedLe", "needle...........", "four", "four.", "four..........."}) {
      EXPECT_TRUE(set.any_in(std::string(offset, '.') + rest)) << offset << rest;
    }
  }
  EXPECT_FALSE(set.any_in("needl eedle"));
  EXPECT_THAT(set.ids_in("needle 未定义 needle"), ElementsAre(1, 3));
}

TEST(Sieve, PassesWantedPagesWithTheirNeighboursAndLineNumbers) {
  std::string log;
  for (int line = 1; line <= 90000; ++line) log += "line " + std::to_string(line) + "\n";
  std::string passed;
  Sieve sieve({.longest_line = 1000,
               .is_wanted = [](std::string_view page) { return contains(page, "line 30000\n"); },
               .pass =
                   [&](std::string_view page, size_t line) {
                     EXPECT_TRUE(page.starts_with("line " + std::to_string(line) + "\n"));
                     passed += page;
                   }});
  sieve.feed(log);
  sieve.finish();
  for (const char* kept : {"line 29500\n", "line 30500\n", "line 90000\n"})
    EXPECT_TRUE(contains(passed, kept)) << kept;
  EXPECT_FALSE(contains(passed, "line 60000\n"));
}

}  // namespace
}  // namespace linkdoctor
