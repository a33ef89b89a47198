// Objects, archives, shared libraries and their debug information, through every reader.
#include "parsers/binaries/binary.h"
#include "parsers/binaries/bindings.h"
#include "tests/fuzz/fuzzer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace linkdoctor;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  read_binary(bytes, {.symbols = false});
  const Binary binary = read_binary(bytes, {.relocations = true, .device_code = true});
  Strings names = {"main"};
  for (const Module& module : binary.modules) {
    for (const BinarySymbol& symbol : module.symbols) {
      if (names.size() < 16) names.push_back(symbol.name);
    }
  }
  for (const std::string& name : offered_symbols(bytes, names))
    require(has_item(names, name), "only a name that was asked for is offered");
  require(source_lines(bytes, names).size() == names.size(), "each name has a place or none");
  read_bindings(bytes);
  return 0;
}
