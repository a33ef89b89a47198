#include "parsers/sources/outline.h"

#include <gmock/gmock.h>

namespace linkdoctor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// "kiln::fire:3" for a declaration, with "=" after it for a definition.
Strings entities(std::string_view source) {
  Strings rows;
  for (const Entity& entity : outline_of(source).entities) {
    Strings names = entity.scope;
    names.push_back(entity.name);
    rows.push_back(join(names, "::") + ":" + std::to_string(entity.line) +
                   (entity.is_definition ? "=" : ""));
  }
  return rows;
}

Entity last_of(std::string_view source) {
  const Outline outline = outline_of(source);
  return outline.entities.at(outline.entities.size() - 1);
}

TEST(Outline, CommentsStringsAndMacrosDeclareNothing) {
  for (const char* source :
       {"// int fire();", "/* int fire() {}\n int fire(); */", "// more \\\nint fire();",
        "#define CALL \\\n  int fire();", "#error don't fire();", "/* int fire();"}) {
    EXPECT_THAT(entities(source), IsEmpty()) << source;
  }
  EXPECT_THAT(entities("auto a = \"\\\"; int fire();\";\nauto b = R\"x(\n)\"; int fire(); )x\";"),
              ElementsAre("a:1=", "b:2="));
}

TEST(Outline, DeadBranchesDeclareNothing) {
  EXPECT_THAT(entities("#if 0\n#ifdef A\nint a();\n#endif\nint b();\n#else\nint c();\n#endif"),
              ElementsAre("c:7"));
  EXPECT_THAT(entities("#if 1\nint a();\n#else\nint b();\n#endif"), ElementsAre("a:2"));
  EXPECT_THAT(entities("# if (0) && A\nint a();\n#elif 0 || B\nint b();\n#endif"),
              ElementsAre("b:4"));
}

TEST(Outline, AnIncludeGuardIsNoCondition) {
  EXPECT_FALSE(last_of("#ifndef KILN_H\n#define KILN_H\nint fire();\n#endif").is_conditional);
  EXPECT_TRUE(last_of("#ifndef NO_KILN\nint fire() {}\n#endif").is_conditional);
}

TEST(Outline, BranchesThatOpenTheSameBraceDoNotHideWhatFollows) {
  EXPECT_THAT(entities("#if A\nint a(int) {\n#else\nint a(long) {\n#endif\n}\nint b() {}"),
              ElementsAre("a:2=", "b:7="));
}

TEST(Outline, FindsADefinitionHoweverItIsLaidOut) {
  for (const char* source :
       {"int\nfire(void)\n{\n}", "const char *\r\nfire (int a,\r\n  int b) {\r\n}",
        "\xEF\xBB\xBF\nint fire() { return 1'000; }", "int\nfire(a, b) int a; char *b; {}",
        "API(int)\nfire(void) {}", "int\n(fire)(void) {}", "[[nodiscard]] auto\nfire() -> int {}",
        "extern \"C\" {\nint fire() { return '}'; } }", "REGISTER(kiln)\nvoid fire() noexcept {}",
        "__attribute__((cold)) void\nfire() {}"}) {
    EXPECT_THAT(entities(source), ElementsAre("fire:2=")) << source;
  }
}

TEST(Outline, FindsADeclarationBehindAMacro) {
  for (const char* source : {"EXPORT(7, int, fire, (void));", "extern int fire OF((int));"})
    EXPECT_THAT(entities(source), ElementsAre("fire:1")) << source;
}

TEST(Outline, ACallIsNoDeclaration) {
  EXPECT_THAT(entities("int main() { fire(); if (a) { glaze(1); } }\nint heat = fire();"),
              ElementsAre("main:1=", "heat:2="));
}

TEST(Outline, KeepsScopes) {
  EXPECT_THAT(entities("namespace a::b {\nclass Kiln : public Base<int> {\n public:\n  ~Kiln();\n"
                       "  static int count;\n  int heat_;\n};\n"
                       "Kiln::Kiln() : heat_{1}, b_(2) {}\n}\nint a::b::Kiln::count = 0;"),
              ElementsAre("a::b::Kiln:2=", "a::b::Kiln::~Kiln:4", "a::b::Kiln::count:5",
                          "a::b::Kiln::Kiln:8=", "a::b::Kiln::count:10="));
}

TEST(Outline, TellsWhatCannotBeLinkedTo) {
  EXPECT_TRUE(last_of("static int fire() {}").is_internal);
  EXPECT_TRUE(last_of("namespace { int fire() {} }").is_internal);
  EXPECT_FALSE(last_of("struct Kiln { static int fire(); };").is_internal);
  EXPECT_TRUE(last_of("struct Kiln { int fire() {} };").is_inline);
  EXPECT_TRUE(last_of("template <class T> T fire(T) {}").is_template);
  EXPECT_FALSE(last_of("template <> int fire<int>(int) {}").is_template);
}

TEST(Outline, ReadsExportMacros) {
  EXPECT_EQ(last_of("class KILN_API Kiln final {};").macro, "KILN_API");
  EXPECT_EQ(last_of("KILN_PUBLIC(int) fire(void);").macro, "KILN_PUBLIC");
  EXPECT_EQ(last_of("BOOL WINAPI fire(void);").macro, "");
  EXPECT_EQ(outline_of("#ifndef KILN_STATIC\n#define A __declspec(dllimport)\n#endif").static_macro,
            "KILN_STATIC");
}

TEST(Outline, AssemblyDefinesItsGlobalLabels) {
  const Outline outline = outline_of_assembly(".globl fire\n.globl absent\nloop:\nfire: ret");
  ASSERT_EQ(outline.entities.size(), 1);
  EXPECT_EQ(outline.entities[0].name, "fire");
  EXPECT_EQ(outline.entities[0].line, 4);
}

TEST(Outline, ListsLiveIncludes) {
  EXPECT_THAT(outline_of("#include <a/b.h>\n// #include <c.h>\n#if 0\n#include <d.h>\n#endif\n"
                         "#  include \"e.h\"")
                  .includes,
              ElementsAre("a/b.h", "e.h"));
}

}  // namespace
}  // namespace linkdoctor
