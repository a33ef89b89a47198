#include "common/glob.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

size_t element_length(std::string_view glob) {
  const size_t close = glob.starts_with('[') ? glob.find(']') : npos;
  return close == npos ? 1 : close + 1;
}

bool element_matches(std::string_view element, char c) {
  if (element.size() == 1) return element[0] == '?' || element[0] == c;
  const std::string_view set = element.substr(1, element.size() - 2);
  for (size_t i = 0; i < set.size(); ++i) {
    const bool is_range = i + 2 < set.size() && set[i + 1] == '-';
    if (is_range ? c >= set[i] && c <= set[i + 2] : c == set[i]) return true;
    if (is_range) i += 2;
  }
  return false;
}

}  // namespace

// On a mismatch the last star takes one more character. No earlier star needs another try, since
// the last one can take whatever that would have.
bool glob_matches(std::string_view glob, std::string_view text) {
  size_t g = 0;
  size_t after_star = npos;
  size_t resume = 0;
  for (size_t t = 0; t < text.size();) {
    const std::string_view element = glob.substr(g, element_length(glob.substr(g)));
    if (element == "*") {
      after_star = ++g;
      resume = t;
    } else if (!element.empty() && element_matches(element, text[t])) {
      g += element.size();
      ++t;
    } else if (after_star != npos) {
      g = after_star;
      t = ++resume;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', g) == npos;
}

size_t glob_specificity(std::string_view glob) {
  size_t fixed = 0;
  for (; !glob.empty(); glob.remove_prefix(element_length(glob))) {
    if (glob[0] != '*') ++fixed;
  }
  return fixed;
}

}  // namespace linkdoctor
