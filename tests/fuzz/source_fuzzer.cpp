// A C++ source, and the same bytes as a generated build file.
#include "parsers/build_files/edges.h"
#include "parsers/sources/matching.h"
#include "tests/fuzz/fuzzer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace linkdoctor;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const Symbol symbol = parse_symbol(text.substr(0, text.find('\n')));
  const SymbolMatcher matcher(symbol, [](const std::string&) { return false; });
  const Outline outline = outline_of(text);
  for (const Entity& entity : outline.entities) {
    require(!entity.name.empty() && entity.line > 0, "an entity has a name and a line");
    matcher.compare(entity, outline);
    matcher.is_its_class(entity, outline);
  }
  outline_of_assembly(text);
  read_ninja(text);
  read_generated_makefile(text);
  return 0;
}
