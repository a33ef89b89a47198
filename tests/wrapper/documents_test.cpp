#include "wrapper/share/documents.h"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "common/input_error.h"

namespace linkdoctor {
namespace {

TEST(OptionTable, IsCurrentInTheReference) {
  std::ostringstream page;
  page << std::ifstream(LINKDOCTOR_SOURCE_DIR "/docs/reference.md").rdbuf();
  EXPECT_TRUE(page.str() == with_option_table(page.str()))
      << "docs/reference.md is stale; run: cmake --build build --target update_reference";
}

TEST(OptionTable, RefusesAPageWithoutMarkers) {
  EXPECT_THROW(with_option_table("# Reference\n"), InputError);
}

}  // namespace
}  // namespace linkdoctor
