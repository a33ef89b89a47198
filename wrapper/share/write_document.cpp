// A tool of the build, which is not installed.

#include <fstream>
#include <iostream>
#include <sstream>

#include "common/input_error.h"
#include "common/strings.h"
#include "wrapper/share/documents.h"

namespace linkdoctor {
namespace {

std::string read_whole(const std::string& path) {
  std::ostringstream text;
  if (!(text << std::ifstream(path).rdbuf())) throw InputError("cannot read " + path);
  return text.str();
}

std::string document(const Strings& words) {
  if (words.size() == 2 && words[0] == "man") return man_page();
  if (words.size() == 3 && words[0] == "bash") return bash_completion(read_whole(words[1]));
  if (words.size() == 2 && words[0] == "table") return with_option_table(read_whole(words[1]));
  throw InputError("takes: man OUTPUT | bash TEMPLATE OUTPUT | table PAGE");
}

}  // namespace
}  // namespace linkdoctor

int main(int argc, char** argv) {
  using namespace linkdoctor;
  try {
    const Strings words(argv + 1, argv + argc);
    const std::string text = document(words);
    std::ofstream output(words.back(), std::ios::binary);
    if (!(output << text << std::flush)) throw InputError("cannot write " + words.back());
  } catch (const std::exception& error) {
    std::cerr << "write_document: " << error.what() << '\n';
    return 1;
  }
}
