// Any file in a user's --rules folder is either loaded or refused with its name.
#include "common/input_error.h"
#include "diagnosis/engine/rule_check.h"
#include "parsers/messages/log_reader.h"
#include "tests/fuzz/fuzzer.h"

namespace {

using namespace linkdoctor;

void load_catalog(const DataFile& file) {
  std::vector<DataFile> files = built_in_catalogs();
  std::erase_if(files, [](const DataFile& each) { return !contains(each.path, "/ids/"); });
  files.push_back(file);
  // A catalog's own text comes close to matching its forms.
  read_log(Catalogs(files), file.text);
}

// The file's first table says where a user would have put it.
void load(std::string_view text) {
  static const Knowledge knowledge;
  const DataFile file{"tool/user.toml", text, false};
  const DataNode root = parse_data_file(file);
  if (root.find("rule") != nullptr) {
    for (const Rule& rule : read_rules(file)) check_rule(rule, knowledge);
  } else if (root.find("message") != nullptr) {
    load_catalog(file);
  } else if (root.find("ids") != nullptr) {
    load_catalog({"ids/user.toml", text, false});
  } else if (root.find("library") != nullptr) {
    const LibraryTable table({file});
    table.by_symbol(parse_symbol("cv::Mat::create(int)"), ToolFamily::gnu);
    table.by_header("zlib.h");
    table.by_file("libz.so.1");
    for (const Library& library : table.all()) library.link_words(ToolFamily::msvc);
  } else if (root.find("option") != nullptr) {
    OptionTable({file}).advice("-Wl,--as-needed", "link");
  } else if (root.find("intrinsic") != nullptr) {
    IntrinsicTable({file}).architecture("atomicAdd", "double");
  } else if (root.find("error") != nullptr) {
    KnownErrorTable({file}).find({.id = "compiler-error", .text = std::string(text)});
  } else if (contains(text, "cause")) {
    const CodeTable table({file});
  } else {
    const ActionTable table({file});
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  try {
    load({reinterpret_cast<const char*>(data), size});
  } catch (const InputError& error) {
    require(contains(error.what(), "user.toml:"), "a refusal names the file and line");
  }
  return 0;
}
