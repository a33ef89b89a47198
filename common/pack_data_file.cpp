// The build's tool for packing a built-in data file: pack_data_file INPUT.toml OUTPUT

#include <fstream>
#include <iostream>
#include <iterator>

#include "common/packed_data.h"

int main(int argc, char** argv) {
  using namespace linkdoctor;
  if (argc != 3) return 2;
  try {
    std::ifstream input(argv[1], std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(input), {});
    std::ofstream output(argv[2], std::ios::binary);
    output << pack(parse_data_file({argv[1], text})) << std::flush;
    return output ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
