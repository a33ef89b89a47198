#include "parsers/commands/rewrite.h"

#include "common/paths.h"

namespace linkdoctor {
namespace {

bool passes_on(std::string_view word) {
  return is_one_of(word, {"-Xlinker", "--linker-options", "-Xcompiler", "--compiler-options"});
}

// Returns the position of the word that follows what was there.
// A piece of -Wl,a,b takes one comma with it, and a -Wl or -Xlinker that is left bare goes too.
size_t erase_span(Strings& words, Span span) {
  std::string& word = words[span.word];
  const bool has_next = span.offset + span.length < word.size();
  const bool has_previous = span.offset > 0;
  word.erase(span.offset - (has_previous && !has_next ? 1 : 0),
             span.length + (has_previous || has_next ? 1 : 0));
  if (!word.empty() && word != "-Wl" && !passes_on(word)) return span.word + 1;
  const size_t first =
      span.word - (word.empty() && span.word > 0 && passes_on(words[span.word - 1]) ? 1 : 0);
  words.erase(words.begin() + static_cast<long>(first),
              words.begin() + static_cast<long>(span.word + 1));
  return first;
}

}  // namespace

Strings tokens_of(const Argument& argument, const Command& command) {
  Strings tokens;
  for (const Span& span : argument.spans)
    tokens.push_back(command.words[span.word].substr(span.offset, span.length));
  return tokens;
}

std::string spelling_of(const Argument& argument, const Command& command) {
  if (!argument.is_input()) return join(tokens_of(argument, command), " ");
  if (argument.kind != ArgumentKind::library) return argument.value;
  if (!command.is_msvc()) return "-l" + argument.value;
  return file_extension(argument.value) == ".lib" ? argument.value : argument.value + ".lib";
}

void insert_words(Command& command, size_t at, const Strings& words) {
  command.words.insert(command.words.begin() + static_cast<long>(at), words.begin(), words.end());
  parse_arguments(command);
}

void set_value(Command& command, size_t argument, const std::string& value) {
  const Span span = command.arguments[argument].value_span;
  command.words[span.word].replace(span.offset, span.length, value);
  parse_arguments(command);
}

void replace_argument(Command& command, size_t argument, const Strings& words) {
  const std::vector<Span> spans = command.arguments[argument].spans;
  size_t at = 0;
  // From the last, so that the earlier spans stay true.
  for (auto span = spans.rbegin(); span != spans.rend(); ++span)
    at = erase_span(command.words, *span);
  insert_words(command, at, words);
}

Strings linker_words(const Command& command, const Strings& options) {
  if (command.is_linker() || command.is_msvc() || options.empty()) return options;
  if (command.tool == Tool::nvcc) return {"-Xlinker", join(options, ",")};
  return {"-Wl," + join(options, ",")};
}

void append_options(Command& command, const Strings& words) {
  // "/-" is clang-cl's "--", after which every word is a file.
  const Argument* boundary = command.last({"/-"});
  if (boundary == nullptr) boundary = command.last({"/link"});
  insert_words(command, boundary != nullptr ? boundary->spans[0].word : command.words.size(),
               words);
}

void append_linker_options(Command& command, const Strings& words) {
  if (command.tool == Tool::msvc_driver && !command.has({"/link"}))
    command.words.emplace_back("/link");
  insert_words(command, command.words.size(), words);
}

}  // namespace linkdoctor
