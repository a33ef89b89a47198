// Holds our list of nvcc's options against those of the nvcc that is installed.
#include "common/pattern.h"
#include "parsers/commands/command.h"
#include "tests/parsers/binaries/workshop.h"

namespace linkdoctor {
namespace {

class NvccHelp : public Workshop {};

bool writes_or_runs(const std::string& option, std::string_view value) {
  return is_one_of(option, {"--keep", "--save-temps", "--clean-targets", "--run", "--lib", "--cuda",
                            "--objdir-as-tempdir", "--generate-dependencies", "--preprocess"}) ||
         (starts_with_any(value, {"<file", "<directory", "<path"}) &&
          !is_one_of(option, {"--pre-include", "--system-include", "--compiler-bindir"}));
}

TEST_F(NvccHelp, NoOptionThatWritesIsHarmlessAndNoValueIsAnInput) {
  REQUIRE_TOOLS("nvcc");
  const Pattern heading(R"(^(--[\w-]+) ?([<{].*[>}])?\S* *\((-[\w-]+)\))");
  size_t options = 0;
  for (const std::string& line : split(run("nvcc --help"), '\n')) {
    const auto match = heading.search(line);
    if (!match) continue;
    ++options;
    const std::string option((*match)[1]);
    for (const std::string& spelling : {option, std::string((*match)[3])}) {
      Strings argv = {"nvcc", spelling};
      if (!(*match)[2].empty()) argv.emplace_back("value");
      const Command command = parse_command(argv);
      if (!command.values(ArgumentKind::unknown).empty()) continue;  // It is never run again.
      if (contains(option, "-options")) continue;  // The value is read as the other tool's words.
      EXPECT_THAT(command.values(ArgumentKind::input), testing::IsEmpty()) << spelling;
      EXPECT_FALSE(writes_or_runs(option, (*match)[2]) &&
                   command.arguments.at(0).kind == ArgumentKind::harmless)
          << spelling;
    }
  }
  EXPECT_GT(options, 100);
}

}  // namespace
}  // namespace linkdoctor
