// Any line splits into words that survive quoting, and into arguments that can be rewritten.
#include "parsers/commands/rewrite.h"
#include "parsers/commands/secrets.h"
#include "parsers/commands/words.h"
#include "tests/fuzz/fuzzer.h"

namespace {

using namespace linkdoctor;

bool is_inside(const Span& span, const Strings& words) {
  return span.word < words.size() && span.offset <= words[span.word].size() &&
         span.length <= words[span.word].size() - span.offset;
}

void check_spans(const Command& command) {
  for (const Argument& argument : command.arguments) {
    require(!argument.spans.empty(), "an argument has a place");
    for (const Span& span : argument.spans) {
      require(is_inside(span, command.words), "an argument lies inside its words");
    }
    require(is_inside(argument.value_span, command.words), "a value lies inside its word");
  }
}

void rewrite(Command command, size_t choice) {
  check_spans(command);
  command.links();
  if (!command.arguments.empty()) set_value(command, choice % command.arguments.size(), "value");
  if (!command.arguments.empty()) replace_argument(command, choice % command.arguments.size(), {});
  append_options(command, {"-O2"});
  append_linker_options(command, linker_words(command, {"-z", "defs"}));
  check_spans(command);
  require(has_item(command.argv(), command.program), "the program stays");
}

}  // namespace

// The first line is the command. What follows is the response file "a", and "b" is the whole input.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::string_view line = bytes.substr(0, bytes.find('\n'));
  size_t reads = 0;
  const ReadFile read_file = [&](const std::string& path) -> std::optional<std::string> {
    // Files that name each other many times would spend the whole run on reaching the word limit.
    if (!is_one_of(path, {"a", "b"}) || ++reads > 8) return std::nullopt;
    return std::string(path == "a" ? bytes.substr(line.size()) : bytes);
  };
  for (const Quoting quoting : {Quoting::posix, Quoting::windows}) {
    const Strings words = split_words(line, quoting);
    require(split_words(quote_words(words, quoting), quoting) == words, "quoting loses nothing");
    Secrets secrets(words);
    secrets.learn(words);
    secrets.masked(bytes);
    require(secrets.masked(words).size() == words.size(), "masking keeps the words apart");
    const Command command = parse_command(words, read_file);
    if (command.tool == Tool::unknown) continue;
    if (command.response_files.empty()) require(command.argv() == words, "parsing loses nothing");
    rewrite(command, size);
  }
  find_logged_command(line);
  return 0;
}
