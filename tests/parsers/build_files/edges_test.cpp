#include "parsers/build_files/edges.h"

#include <gmock/gmock.h>

namespace linkdoctor {
namespace {

using testing::ElementsAre;

Strings rows(const std::vector<BuildEdge>& edges) {
  Strings result;
  for (const BuildEdge& edge : edges)
    result.push_back(join(edge.outputs, ",") + " < " + join(edge.inputs, ","));
  return result;
}

TEST(Ninja, GivesExplicitInputsOnly) {
  const NinjaFile file = read_ninja(
      "include rules.ninja\n# build no.o: cc no.c\n"
      "build a.o: cc C$:/my$ src/a.c | a.h || order\n  FLAGS = -O2\n"
      "build app: link a.o $\r\n    b.o | libz.a\r\n"
      "build all: phony app\n");
  EXPECT_THAT(rows(file.edges), ElementsAre("a.o < C:/my src/a.c", "app < a.o,b.o"));
  EXPECT_THAT(file.included, ElementsAre("rules.ninja"));
}

TEST(GeneratedMakefile, GivesRulesAndNotRecipesOrVariables) {
  EXPECT_THAT(rows(read_generated_makefile("# no.o: no.c\nSHELL = /bin/sh\n"
                                           "a.dir/a.c.o: /my\\ src/a.c\n\techo done: a.c\n"
                                           "liba.a: a.dir/a.c.o\n")),
              ElementsAre("a.dir/a.c.o < /my src/a.c", "liba.a < a.dir/a.c.o"));
}

}  // namespace
}  // namespace linkdoctor
