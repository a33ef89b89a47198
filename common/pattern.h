#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace linkdoctor {

// An RE2 expression that is compiled on first use: a run needs few of the hundreds that exist.
// Copies share the compiled form.
class Pattern {
 public:
  explicit Pattern(std::string expression);

  const std::string& expression() const;
  std::string error() const;  // Empty if the expression is valid.

  bool found_in(std::string_view text) const;

  // The first match: element 0 is all of it, then one per group, empty if it took no part.
  std::optional<std::vector<std::string_view>> search(std::string_view text) const;

  // One name per element of search(); empty for an unnamed group.
  const std::vector<std::string>& group_names() const;

  std::string replace_all(std::string text, std::string_view rewrite) const;

 private:
  struct State;
  const State& compiled() const;

  std::shared_ptr<State> state_;
};

}  // namespace linkdoctor
