#include "common/pattern.h"

#include <re2/re2.h>

#include <mutex>

namespace linkdoctor {

struct Pattern::State {
  std::string expression;
  std::once_flag once;
  std::unique_ptr<RE2> regex;
  std::vector<std::string> group_names;
};

Pattern::Pattern(std::string expression) : state_(std::make_shared<State>()) {
  state_->expression = std::move(expression);
}

const Pattern::State& Pattern::compiled() const {
  std::call_once(state_->once, [&state = *state_] {
    state.regex = std::make_unique<RE2>(state.expression, RE2::Quiet);
    if (!state.regex->ok()) return;
    state.group_names.resize(state.regex->NumberOfCapturingGroups() + 1);
    for (const auto& [index, name] : state.regex->CapturingGroupNames()) {
      state.group_names[index] = name;
    }
  });
  return *state_;
}

const std::string& Pattern::expression() const {
  return state_->expression;
}

std::string Pattern::error() const {
  return compiled().regex->error();
}

bool Pattern::found_in(std::string_view text) const {
  return RE2::PartialMatch({text.data(), text.size()}, *compiled().regex);
}

std::optional<std::vector<std::string_view>> Pattern::search(std::string_view text) const {
  const State& state = compiled();
  std::vector<re2::StringPiece> pieces(state.group_names.size());
  if (!state.regex->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED,
                          pieces.data(), static_cast<int>(pieces.size()))) {
    return std::nullopt;
  }
  std::vector<std::string_view> groups;
  groups.reserve(pieces.size());
  for (const re2::StringPiece& piece : pieces) groups.emplace_back(piece.data(), piece.size());
  return groups;
}

const std::vector<std::string>& Pattern::group_names() const {
  return compiled().group_names;
}

std::string Pattern::replace_all(std::string text, std::string_view rewrite) const {
  RE2::GlobalReplace(&text, *compiled().regex, {rewrite.data(), rewrite.size()});
  return text;
}

}  // namespace linkdoctor
