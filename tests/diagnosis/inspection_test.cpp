#include "diagnosis/inspection/places.h"
#include "tests/diagnosis/fixtures.h"

namespace linkdoctor {
namespace {

class Inspection : public testing::Test {
 protected:
  const Link& link() {
    const Command command = parse_command({"x86_64-linux-gnu-gcc", "main.o"});
    return link_.emplace(inspector_.workspace(""), command, ToolFamily::gnu, BinaryQuery());
  }

  FakeFiles files_{{{"/project/main.o", ""}}};
  Inspector inspector_{files_};
  std::optional<Link> link_;
};

TEST_F(Inspection, AFolderThatOnlyBeginsLikeTheSystemsIsNotIt) {
  Places places(link());
  for (const char* path : {"/lib/libz.so", "/usr/lib64/libz.so", "/usr/lib/a/libz.so"})
    EXPECT_TRUE(places.is_system_file(path)) << path;
  for (const char* path : {"/libs/libz.so", "/library/a/libz.so"})
    EXPECT_FALSE(places.is_system_file(path)) << path;
}

TEST_F(Inspection, TheNewestGccComesFirst) {
  const std::string gcc = "/usr/lib/gcc/x86_64-linux-gnu/";
  for (const char* version : {"9", "12"}) files_.texts[gcc + version + "/libgcc.a"] = "";
  Strings folders = link().implicit();
  std::erase_if(folders, [&](const std::string& each) { return !each.starts_with(gcc); });
  EXPECT_EQ(folders, Strings({gcc + "12", gcc + "9"}));
}

}  // namespace
}  // namespace linkdoctor
