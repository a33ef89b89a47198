// A driver's line holds options for up to three programs: -Wl,a,b and -Xlinker a go to the linker,
// and nvcc's -Xcompiler to the host compiler. The words are first cut into tokens that know whom
// they are for and where they came from, so that an edit can change one and leave the rest.
#include "parsers/commands/arguments.h"
#include "parsers/commands/gnu_options.h"

namespace linkdoctor {
namespace {

struct Token {
  std::string_view text;
  Span span;
  Tool reader;
};

void add_pieces(std::string_view word, Span from, Tool reader, std::string_view separators,
                std::vector<Token>& tokens) {
  for (size_t at = from.offset; at < word.size();) {
    const size_t end = std::min(word.find_first_of(separators, at), word.size());
    const std::string_view piece = word.substr(at, end - at);
    if (!piece.empty()) tokens.push_back({piece, {from.word, at, piece.size()}, reader});
    at = end + 1;
  }
}

// Whom an option such as -Xlinker passes its value to.
Tool receiver(std::string_view option, Tool tool) {
  if (tool == Tool::gnu_linker) return Tool::unknown;
  if (is_one_of(option, {"-Xlinker", "--linker-options"})) return Tool::gnu_linker;
  const bool is_for_host =
      tool == Tool::nvcc && is_one_of(option, {"-Xcompiler", "--compiler-options"});
  return is_for_host ? Tool::gnu_driver : Tool::unknown;
}

std::vector<Token> tokenize(const Strings& words, Tool tool) {
  std::vector<Token> tokens;
  const std::string_view separators = tool == Tool::nvcc ? ", '\"" : "";
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const std::string_view option = word.substr(0, word.find('='));
    const Tool reader = receiver(option, tool);
    if (tool != Tool::gnu_linker && word.starts_with("-Wl,")) {
      add_pieces(word, {i, 4}, Tool::gnu_linker, ",", tokens);
    } else if (reader != Tool::unknown && option.size() < word.size()) {
      add_pieces(word, {i, option.size() + 1}, reader, separators, tokens);
    } else if (reader != Tool::unknown && i + 1 < words.size()) {
      ++i;
      add_pieces(words[i], {i, 0}, reader, separators, tokens);
    } else {
      tokens.push_back({word, {i, 0, word.size()}, tool});
    }
  }
  return tokens;
}

void read_operand(const Token& token, bool language_given, Argument& argument) {
  argument.value = token.text;
  argument.value_span = token.span;
  const bool is_source =
      token.reader != Tool::gnu_linker && (language_given || is_source_file(token.text));
  // Standard input, or a response file that could not be read, may hold anything.
  const bool is_opaque = token.text == "-" || token.text.starts_with('@');
  argument.kind = is_opaque   ? ArgumentKind::unknown
                  : is_source ? ArgumentKind::source
                              : ArgumentKind::input;
}

// On Windows the host compiler and linker are MSVC's, whose options name more files to write.
bool read_for_msvc(const Token& token, Argument& argument) {
  // On nvcc's own line, a word such as /a.o is a file.
  if (token.reader == Tool::nvcc && token.text.starts_with('/') && !token.text.starts_with("/F") &&
      !contains(token.text, ":"))
    return false;
  const bool for_linker = token.reader == Tool::gnu_linker;
  std::optional<Argument> read = read_option_for_msvc(token.text, for_linker);
  if (!read && token.reader == Tool::nvcc) read = read_option_for_msvc(token.text, true);
  if (!read) return false;
  argument.kind = read->kind;
  argument.name = std::move(read->name);
  argument.value = std::move(read->value);
  argument.value_span = {token.span.word, token.span.offset + read->value_span.offset,
                         read->value_span.length};
  return true;
}

}  // namespace

std::vector<Argument> read_gnu_arguments(const Strings& words, Tool tool) {
  const std::vector<Token> tokens = tokenize(words, tool);
  std::vector<Argument> arguments;
  bool language_given = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    Argument& argument = arguments.emplace_back();
    argument.spans = {token.span};
    argument.for_linker = token.reader == Tool::gnu_linker && tool != Tool::gnu_linker;
    if (tool == Tool::nvcc && read_for_msvc(token, argument)) continue;
    if (token.text.size() < 2 || token.text[0] != '-') {
      read_operand(token, language_given, argument);
      continue;
    }
    const KnownOption option = look_up_gnu_option(token.text, token.reader);
    argument.name = option.name;
    argument.kind = option.kind;
    if (option.value_offset > 0) {
      argument.value = token.text.substr(option.value_offset);
      argument.value_span = {token.span.word, token.span.offset + option.value_offset,
                             argument.value.size()};
    } else if (option.value == OptionValue::required && i + 1 < tokens.size()) {
      argument.value = tokens[++i].text;
      argument.value_span = tokens[i].span;
      argument.spans.push_back(tokens[i].span);
    } else if (option.value == OptionValue::required) {
      argument.kind = ArgumentKind::unknown;
    }
    if (argument.name == "-x" && token.reader != Tool::gnu_linker) {
      language_given = argument.value != "none";
    }
    if (argument.name == "-Xptxas" && is_one_of(argument.value, {"-v", "-O3", "-O2"})) {
      argument.kind = ArgumentKind::harmless;
    }
  }
  return arguments;
}

}  // namespace linkdoctor
