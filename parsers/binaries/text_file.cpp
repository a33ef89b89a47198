#include "parsers/binaries/text_file.h"

namespace linkdoctor {
namespace {

// Splits a GNU linker script into words and the punctuation ( ) { } , ;
class ScriptTokens {
 public:
  explicit ScriptTokens(std::string_view text) : rest_(text) {}

  // Empty at the end. A quoted word keeps its quotes.
  std::string_view next() {
    skip_blanks_and_comments();
    const std::string_view token = rest_.substr(0, token_length());
    rest_.remove_prefix(token.size());
    return token;
  }

 private:
  size_t token_length() const {
    if (rest_.starts_with('"')) return std::min(rest_.find('"', 1), rest_.size()) + 1;
    const std::string_view word = rest_.substr(0, rest_.find_first_of("(){},; \t\r\n"));
    return std::max<size_t>(word.size(), 1);
  }

  void skip_past(std::string_view end) {
    const size_t at = rest_.find(end);
    rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + end.size());
  }

  void skip_blanks_and_comments() {
    while (true) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
      if (strip_prefix(rest_, "/*")) {
        skip_past("*/");
      } else if (strip_prefix(rest_, "#")) {
        skip_past("\n");
      } else {
        return;
      }
    }
  }

  std::string_view rest_;
};

bool is_linker_script(std::string_view text) {
  ScriptTokens tokens(text);
  const std::string_view command = tokens.next();
  const std::string_view opening = tokens.next();
  if (opening == "{") return is_one_of(command, {"SECTIONS", "MEMORY", "PHDRS", "VERSION"});
  return opening == "(" &&
         is_one_of(command, {"GROUP", "INPUT", "OUTPUT_FORMAT", "OUTPUT_ARCH", "OUTPUT", "TARGET",
                             "SEARCH_DIR", "ENTRY", "EXTERN", "PROVIDE", "STARTUP", "ASSERT"});
}

// Reads up to the parenthesis that closes the list. Returns false if there is none.
bool read_input_list(ScriptTokens& tokens, Strings& inputs) {
  for (size_t depth = 1; depth > 0;) {
    std::string_view token = tokens.next();
    if (token.empty()) return false;
    if (token == "(") {
      ++depth;
    } else if (token == ")") {
      --depth;
    } else if (!is_one_of(token, {",", ";", "AS_NEEDED"})) {
      if (strip_prefix(token, "\"")) strip_suffix(token, "\"");
      if (!token.empty()) inputs.emplace_back(token);
    }
  }
  return true;
}

// glibc's libc.so is one: "GROUP ( libc.so.6 libc_nonshared.a AS_NEEDED ( ld-linux.so.2 ) )".
Binary read_linker_script(std::string_view text) {
  Binary script{.kind = BinaryKind::linker_script};
  ScriptTokens tokens(text);
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (!is_one_of(token, {"GROUP", "INPUT"}) || tokens.next() != "(") continue;
    if (!read_input_list(tokens, script.script_inputs)) {
      script.damage = "truncated or corrupt: " + std::string(token) + " is not closed";
    }
  }
  return script;
}

}  // namespace

bool looks_like_text(std::string_view bytes) {
  if (starts_with_any(bytes, {"\xff\xfe", "\xfe\xff"})) return true;
  constexpr size_t sample_size = 1024;
  const std::string_view sample = bytes.substr(0, sample_size);
  return std::all_of(sample.begin(), sample.end(), [](unsigned char c) {
    return c >= ' ' || (c >= '\t' && c <= '\r') || c == '\033';
  });
}

Binary read_text_file(std::string_view bytes) {
  if (bytes.empty()) return {.kind = BinaryKind::empty};
  if (!looks_like_text(bytes)) return {};
  if (bytes.starts_with("version https://git-lfs.github.com/spec/")) {
    return {.kind = BinaryKind::lfs_pointer};
  }
  if (is_linker_script(bytes)) return read_linker_script(bytes);
  return {.kind = BinaryKind::text};
}

}  // namespace linkdoctor
