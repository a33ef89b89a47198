#include "parsers/symbols/symbol.h"

#include <gtest/gtest.h>

#include <random>

#include "parsers/symbols/demangle.h"
#include "parsers/symbols/expansion.h"
#include "parsers/symbols/identifiers.h"

namespace linkdoctor {
namespace {

using Kind = SymbolKind;

struct Case {
  const char* text;
  Kind kind;
  const char* plain;
  const char* parameters = "";
  const char* template_arguments = "";
};

void expect_parts(std::initializer_list<Case> cases) {
  for (const Case& each : cases) {
    const Symbol symbol = parse_symbol(each.text);
    EXPECT_EQ(symbol.kind, each.kind) << each.text;
    EXPECT_EQ(symbol.plain, each.plain) << each.text;
    EXPECT_EQ(symbol.parameters, each.parameters) << each.text;
    EXPECT_EQ(symbol.template_arguments, each.template_arguments) << each.text;
  }
}

TEST(Symbol, TakesAMangledNameApart) {
  const Symbol symbol = parse_symbol("_ZNK2cv3Mat2atIfEEii");
  EXPECT_EQ(symbol.name, "int cv::Mat::at<float>(int) const");
  EXPECT_EQ(symbol.mangled, "_ZNK2cv3Mat2atIfEEii");
  EXPECT_EQ(symbol.qualified, "cv::Mat::at<float>");
  EXPECT_EQ(symbol.plain, "cv::Mat::at");
  EXPECT_EQ(symbol.scope, "cv::Mat");
  EXPECT_EQ(symbol.base, "at");
  EXPECT_EQ(symbol.root(), "cv");
  EXPECT_EQ(symbol.qualifiers, "const");
  EXPECT_EQ(symbol.type, "int");
  EXPECT_EQ(symbol.mangling, Mangling::itanium);
  EXPECT_TRUE(symbol.is_template);
  EXPECT_EQ(parse_symbol("__ZNK2cv3Mat2atIfEEii").name, symbol.name);
}

TEST(Symbol, ReadsGnuNames) {
  expect_parts({{"area(double, double)", Kind::function, "area", "double, double"},
                {"geo::Shape::Shape(int)", Kind::constructor, "geo::Shape::Shape", "int"},
                {"geo::Shape::~Shape()", Kind::destructor, "geo::Shape::~Shape"},
                {"geo::Shape::count", Kind::data, "geo::Shape::count"},
                {"geo::name[abi:cxx11]() const", Kind::function, "geo::name"},
                {"geo::name[abi:v160006](int)", Kind::function, "geo::name", "int"},
                {"geo::Box[abi:v2]::size()", Kind::function, "geo::Box::size"},
                {"non-virtual thunk to geo::Shape::draw()", Kind::function, "geo::Shape::draw"},
                {"TLS wrapper function for geo::depth", Kind::data, "geo::depth"},
                {"operator_table(int)", Kind::function, "operator_table", "int"}});
  EXPECT_TRUE(parse_symbol("(anonymous namespace)::helper()").is_file_local);
  EXPECT_FALSE(parse_symbol("helper[abi:cxx11]()").is_file_local);
}

TEST(Symbol, ReadsLinkExesNames) {
  const Symbol symbol = parse_symbol(
      "__declspec(dllimport) public: virtual double __cdecl geo::Shape::area(void)const ",
      "__imp_?area@Shape@geo@@UEBANXZ");
  EXPECT_EQ(symbol.plain, "geo::Shape::area");
  EXPECT_EQ(symbol.mangled, "__imp_?area@Shape@geo@@UEBANXZ");
  EXPECT_EQ(symbol.parameters, "");
  EXPECT_EQ(symbol.qualifiers, "const");
  EXPECT_EQ(symbol.type, "double");
  EXPECT_EQ(symbol.convention, "__cdecl");
  EXPECT_EQ(symbol.mangling, Mangling::msvc);
  EXPECT_TRUE(symbol.imported && symbol.is_virtual && !symbol.is_static_member);
  EXPECT_TRUE(parse_symbol("private: static int Shape::count").is_static_member);
  expect_parts({{"public: __thiscall Shape::Shape(void)", Kind::constructor, "Shape::Shape"},
                {"class std::vector<int,class std::allocator<int> > sizes", Kind::data, "sizes"},
                {"class Shape * __ptr64 __cdecl make(int)", Kind::function, "make", "int"},
                {"public: virtual void * __cdecl Shape::`scalar deleting destructor'(unsigned int)",
                 Kind::destructor, "Shape::`scalar deleting destructor'", "unsigned int"}});
}

TEST(Symbol, ReadsLldLinksNames) {
  expect_parts({{"char const *__cdecl geo::name(int)", Kind::function, "geo::name", "int"},
                {"public: static class Shape *Shape::first", Kind::data, "Shape::first"},
                {"int *sizes", Kind::data, "sizes"}});
  EXPECT_EQ(parse_symbol("int counter").mangling, Mangling::msvc);
  EXPECT_EQ(parse_symbol("__declspec(dllimport) WSAStartup").mangled, "__imp_WSAStartup");
}

TEST(Symbol, ReadsOperators) {
  expect_parts(
      {{"Vec::operator()(int) const", Kind::function, "Vec::operator()", "int"},
       {"Vec::operator[](int)", Kind::function, "Vec::operator[]", "int"},
       {"Vec::operator->()", Kind::function, "Vec::operator->"},
       {"Vec::operator<<=(int)", Kind::function, "Vec::operator<<=", "int"},
       {"Vec::operator<=>(Vec)", Kind::function, "Vec::operator<=>", "Vec"},
       {"operator<(Vec, Vec)", Kind::function, "operator<", "Vec, Vec"},
       {"Vec::operator bool() const", Kind::function, "Vec::operator bool"},
       {"operator new[](unsigned long)", Kind::function, "operator new[]", "unsigned long"},
       {"Out& geo::operator<< <int>(Out&)", Kind::function, "geo::operator<<", "Out&", "int"},
       {"class Out & __cdecl geo::operator<<<struct Vec>(class Out &)", Kind::function,
        "geo::operator<<", "class Out &", "struct Vec"},
       {"bool __cdecl operator<<int>(int)", Kind::function, "operator<", "int", "int"},
       {"bool operator==<int>(int)", Kind::function, "operator==", "int", "int"},
       {"_Zdv3VecS_", Kind::function, "operator/", "Vec, Vec"},
       {"_Zgt3VecS_", Kind::function, "operator>", "Vec, Vec"},
       {"_ZdlPvm", Kind::function, "operator delete", "void*, unsigned long"}});
}

TEST(Symbol, ReadsTemplates) {
  expect_parts(
      {{"Box<int>::Box(int)", Kind::constructor, "Box::Box", "int", "int"},
       {"Box<Pair<int, long> >::get()", Kind::function, "Box::get", "", "Pair<int, long>"},
       {"Box<int> wrap<Cell<(char)97> >(int)", Kind::function, "wrap", "int", "Cell<(char)97>"},
       {"Box<int> __cdecl plain(Box<int>)", Kind::function, "plain", "Box<int>"},
       {"void call<void (*)(int)>(int)", Kind::function, "call", "int", "void (*)(int)"},
       {"decltype (({parm#1}.size)()) length<Vec>(Vec)", Kind::function, "length", "Vec", "Vec"},
       {"decltype(auto) length<Vec>(Vec)", Kind::function, "length", "Vec", "Vec"}});
}

TEST(Symbol, RestoresTemplateArgumentsThatMarkdownDropped) {
  const Symbol symbol = parse_symbol("void __cdecl run(int)", "??$run@Ugpu@@@@YAXH@Z");
  EXPECT_TRUE(symbol.is_template);
  EXPECT_TRUE(symbol.template_arguments.ends_with("gpu")) << symbol.template_arguments;
}

TEST(Symbol, ReadsFunctionPointers) {
  expect_parts(
      {{"on(void (*)(int), int)", Kind::function, "on", "void (*)(int), int"},
       {"void (__cdecl* geo::handler)(int)", Kind::data, "geo::handler"},
       {"void (__cdecl *geo::handler)(int)", Kind::data, "geo::handler"},
       {"void (__cdecl*__cdecl handler_for(long))(int)", Kind::function, "handler_for", "long"},
       {"int (* grid)[4]", Kind::data, "grid"}});
}

TEST(Symbol, AVtableOrTypeinfoNamesItsClass) {
  expect_parts({{"vtable for geo::Shape", Kind::vtable, "geo::Shape"},
                {"_ZTVN3geo5ShapeE", Kind::vtable, "geo::Shape"},
                {"VTT for Box<int>", Kind::vtable, "Box", "", "int"},
                {"const geo::Shape::`vftable'", Kind::vtable, "geo::Shape"},
                {"const geo::Shape::`vftable'{for `Base'}", Kind::vtable, "geo::Shape"},
                {"_ZTIN3geo5ShapeE", Kind::typeinfo, "geo::Shape"},
                {"typeinfo name for Shape", Kind::typeinfo, "Shape"}});
}

TEST(Symbol, SplitsOffAVersion) {
  for (const char* text : {"dlopen@GLIBC_2.34", "dlopen@@GLIBC_2.34"}) {
    const Symbol symbol = parse_symbol(text);
    EXPECT_EQ(symbol.plain, "dlopen");
    EXPECT_EQ(symbol.version, "GLIBC_2.34");
    EXPECT_EQ(symbol.convention, "");
  }
  EXPECT_EQ(parse_symbol("std::fail()@GLIBCXX_3.4.29").version, "GLIBCXX_3.4.29");
  EXPECT_EQ(parse_symbol("_Z4areav@GEO_1").name, "area()");
  EXPECT_EQ(parse_symbol("?area@@YAHXZ").version, "");
}

TEST(Symbol, TakesDecorationsOffCNames) {
  const struct {
    const char* text;
    const char* plain;
    const char* convention;
    bool imported;
  } cases[] = {{"_area", "_area", "", false},
               {"_area@8", "area", "__stdcall", false},
               {"@area@8", "area", "__fastcall", false},
               {"area@@8", "area", "__vectorcall", false},
               {"_area@@8", "_area", "__vectorcall", false},
               {"__imp_area", "area", "", true},
               {"__imp__area@8", "area", "__stdcall", true},
               {"_imp__area", "area", "", true},
               {"_Zone", "_Zone", "", false}};
  for (const auto& each : cases) {
    const Symbol symbol = parse_symbol(each.text);
    EXPECT_EQ(symbol.plain, each.plain) << each.text;
    EXPECT_EQ(symbol.convention, each.convention) << each.text;
    EXPECT_EQ(symbol.imported, each.imported) << each.text;
    EXPECT_FALSE(symbol.is_cxx()) << each.text;
  }
  EXPECT_EQ(parse_symbol("_area", "", Underscore::leading).plain, "area");
}

TEST(Symbol, KnowsTheStringAbi) {
  EXPECT_EQ(parse_symbol("_Z4nameB5cxx11v").string_abi, "new");
  EXPECT_EQ(parse_symbol("_Z3sayRKSs").string_abi, "old");
  EXPECT_EQ(parse_symbol("say(std::__1::basic_string<char> const&)").string_abi, "libc++");
  for (const char* text : {"say(std::basic_string_view<char>)", "say(std::string_view)",
                           "has_cxx11(int)", "void __cdecl say(class std::basic_string<char>)"}) {
    EXPECT_EQ(parse_symbol(text).string_abi, "") << text;
  }
}

TEST(Symbol, DemanglersAgreeOnTheComparableName) {
  const auto name = [](const char* text) { return comparable_name(parse_symbol(text)); };
  EXPECT_EQ(name("f(Box<Box<int> >)"), name("f(Box<Box<int>>)"));
  EXPECT_EQ(name("_Z3putRSo"), name("put(std::basic_ostream<char, std::char_traits<char> >&)"));
  EXPECT_EQ(name("void __cdecl f(char * __ptr64)"), name("void __cdecl f(char *)"));
  EXPECT_NE(name("Shape::area()"), name("Shape::area() const"));
  EXPECT_NE(name("name()"), name("name[abi:cxx11]()"));
  EXPECT_NE(name("vtable for Shape"), name("typeinfo for Shape"));
}

TEST(Symbol, TakesWhatItCanFromADamagedName) {
  EXPECT_EQ(parse_symbol("_ZN2at6Tensor5zerosEN3c1").plain, "at::Tensor::zeros");
  EXPECT_EQ(parse_symbol("?area@Shape@geo@@QEB").plain, "geo::Shape::area");
  EXPECT_EQ(parse_symbol("??1Shape@@QE").plain, "Shape::~Shape");
  EXPECT_EQ(parse_symbol("geo::area(std::vector<int, ").plain, "geo::area");
  EXPECT_EQ(parse_symbol("geo::area<std::vec").plain, "geo::area");
  EXPECT_FALSE(demangle("_Z1f" + std::string(1'000'000, 'P') + "i"));
}

TEST(Symbol, ANameThatExpandsToMegabytesStaysMangled) {
  std::string name = "_Z1f1AIiiE";
  for (const char index : std::string_view("0123456789ABCDEFGHIJ")) {
    name += {'S', '_', 'I', 'S', index, '_', 'S', index, '_', 'E'};
  }
  EXPECT_FALSE(demangle(name));
  // Only the C++ runtime's demangler reads these two.
  EXPECT_FALSE(demangle(name + '\0'));
  EXPECT_TRUE(demangle("_Z100" + std::string(100, 'f') + "1AS_" + '\0'));
}

TEST(Symbol, NestedExpansionsOfAPackStayMangled) {
  const auto nested = [](size_t levels) {
    std::string name = "_Z1fIJiiiiiiiiiiEEv";
    for (size_t i = 0; i < levels; ++i) name += "DpPFvT_";
    return name + std::string(levels, 'E');
  };
  EXPECT_TRUE(demangle(nested(2)));
  for (const size_t levels : {8, 12, 100}) EXPECT_FALSE(demangle(nested(levels))) << levels;
}

// Each level names the one below it twice, the second time by a digit.
TEST(Symbol, AnMsvcNameThatExpandsToMegabytesStaysMangled) {
  const auto nested = [](int levels) {
    std::string type = "H";
    for (int i = 0; i < levels; ++i) type = i == 0 ? "V?$A@HH@@" : "V?$A@" + type + "V1@@@";
    return "?f@@YAX" + type + "@Z";
  };
  EXPECT_FALSE(msvc_name_expands_too_far(nested(6)));
  for (const int levels : {24, 40, 500}) {
    EXPECT_TRUE(msvc_name_expands_too_far(nested(levels))) << levels;
    EXPECT_LE(parse_symbol(nested(levels)).name.size(), nested(levels).size());
  }
}

TEST(Symbol, NoCutOrChangeOfANameThrows) {
  std::mt19937 random(1);
  const std::string marks = "<>()[]{}`'@?$:_ *&0Z9";
  for (const std::string whole :
       {"_ZNK2cv3Mat2atIfEEii@@V_1", "__imp_??$run@Ugpu@@@geo@@YAXH@Z", "__imp__f@8",
        "const geo::Shape::`vftable'{for `Base'}", "decltype (a) f[abi:x]<int>(int)",
        "public: void (__cdecl*__cdecl geo::operator<<<int>(long))(int)const "}) {
    for (size_t i = 0; i < 2000; ++i) {
      std::string text = whole.substr(0, random() % (whole.size() + 1));
      if (!text.empty()) text[random() % text.size()] = marks[random() % marks.size()];
      ASSERT_NO_THROW({
        NameFilter filter;
        filter.add(parse_symbol(text, i % 2 == 0 ? "" : text));
        filter.matches(text);
      }) << text;
    }
  }
}

TEST(Symbol, KeepsTheClassThatNvccSetsOffWithASpace) {
  EXPECT_EQ(parse_symbol("std::vector<int, ::std::allocator<int> > ::begin()").plain,
            "std::vector::begin");
}

}  // namespace
}  // namespace linkdoctor
