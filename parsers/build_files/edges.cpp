#include "parsers/build_files/edges.h"

#include <utility>

namespace linkdoctor {
namespace {

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  strip_suffix(line, "\r");
  return line;
}

// With the lines that a closing $ joins on.
std::string take_statement(std::string_view& text) {
  std::string statement(take_line(text));
  while (statement.ends_with('$') && !statement.ends_with("$$")) {
    statement.pop_back();
    statement += trim(take_line(text));
  }
  return statement;
}

// A colon that ends a word is a word of its own. `escape` protects a blank, a colon or itself.
Strings words_of(std::string_view line, char escape) {
  Strings words(1);
  for (size_t at = 0; at < line.size(); ++at) {
    const char next = at + 1 < line.size() ? line[at + 1] : ' ';
    if (line[at] == escape && (next == ' ' || next == ':' || next == '$')) {
      words.back() += next;
      ++at;
    } else if (line[at] == ':' && next == ' ') {
      words.insert(words.end(), {":", ""});
    } else if (line[at] == ' ') {
      words.emplace_back();
    } else {
      words.back() += line[at];
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace

NinjaFile read_ninja(std::string_view text) {
  NinjaFile file;
  while (!text.empty()) {
    const std::string statement = take_statement(text);
    std::string_view line = statement;
    if (strip_prefix(line, "include ") || strip_prefix(line, "subninja "))
      file.included.push_back(join(words_of(line, '$'), " "));
    if (!strip_prefix(line, "build ")) continue;
    const Strings words = words_of(line, '$');
    const auto colon = std::find(words.begin(), words.end(), ":");
    if (words.end() - colon < 2 || colon[1] == "phony") continue;
    const auto is_bar = [](const std::string& word) { return word.starts_with('|'); };
    BuildEdge& edge = file.edges.emplace_back();
    std::remove_copy_if(words.begin(), colon, std::back_inserter(edge.outputs), is_bar);
    edge.inputs.assign(colon + 2, std::find_if(colon + 2, words.end(), is_bar));
  }
  return file;
}

std::vector<BuildEdge> read_generated_makefile(std::string_view text) {
  std::vector<BuildEdge> edges;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (starts_with_any(line, {"\t", "#", ".PHONY"}) || !contains(line, ": ")) continue;
    const Strings words = words_of(line, '\\');
    if (words.size() > 2 && words[1] == ":")
      edges.push_back({{words[0]}, {words.begin() + 2, words.end()}});
  }
  return edges;
}

}  // namespace linkdoctor
