#include "parsers/sources/matching.h"

#include <gtest/gtest.h>

namespace linkdoctor {
namespace {

struct Case {
  const char* symbol;
  const char* source;
};

// Of the source's last entity. Clay is known to be a class.
void expect(Likeness likeness, std::initializer_list<Case> cases) {
  for (const auto& [name, source] : cases) {
    const Symbol symbol = parse_symbol(name);
    const Outline outline = outline_of(source);
    const SymbolMatcher matcher(symbol, [](const std::string& type) { return type == "Clay"; });
    ASSERT_FALSE(outline.entities.empty()) << source;
    EXPECT_EQ(matcher.compare(outline.entities.back(), outline), likeness) << source;
  }
}

TEST(Matching, TakesAnySpellingOfTheSameSignature) {
  expect(
      Likeness::same,
      {{"fire", "int fire(int heat);"},
       {"fire()", "void fire(void);"},
       {"fire(unsigned long, char const*)", "int fire(long unsigned int n, const char name[]);"},
       {"fire(int)", "int fire(const int heat = limit(1, 2));"},
       {"a::Kiln::heat() const", "namespace a { int Kiln::heat() const {} }"},
       {"Kiln::~Kiln()", "Kiln::~Kiln() = default;"},
       {"Kiln::operator==(Kiln const&) const", "bool Kiln::operator==(const Kiln& k) const {}"},
       {"fire(std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >)",
        "void fire(std::string name);"},
       {"public: void __cdecl Kiln::fire(class Clay const &)", "void Kiln::fire(const Clay&);"}});
}

TEST(Matching, TellsOtherOverloadsAndScopesApart) {
  expect(Likeness::other, {{"fire(int)", "int fire(double);"},
                           {"fire(int)", "int fire(int, int);"},
                           {"fire(int)", "int fire(Clay);"},
                           {"fire(int)", "int fire(std::string);"},
                           {"fire(char*)", "int fire(const char*);"},
                           {"fire(int)", "int fire;"},
                           {"fire(int)", "int misfire(int);"},
                           {"Kiln::heat() const", "int Kiln::heat() {}"},
                           {"a::fire()", "namespace b { void fire(); }"},
                           {"a::fire()", "using namespace a; void fire() {}"},
                           {"fire", "struct Kiln { void fire(); };"}});
}

TEST(Matching, IsUnsureOfWhatATypedefOrAMacroMayHide) {
  expect(Likeness::perhaps, {{"fire(unsigned long)", "int fire(size_t);"},
                             {"fire(Clay*)", "int fire(Handle);"},
                             {"a::v2::fire()", "namespace a { void fire(); }"},
                             {"a::Kiln::fire()", "using namespace a; void Kiln::fire() {}"},
                             {"int fire<int>(int)", "template <class T> T fire(T) {}"}});
}

}  // namespace
}  // namespace linkdoctor
