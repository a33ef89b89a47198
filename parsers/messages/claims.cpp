#include "parsers/messages/claims.h"

#include <unordered_map>
#include <unordered_set>

#include "parsers/messages/repeats.h"

namespace linkdoctor {
namespace {

// A claim has two halves: the message as printed, and what it says apart from where. Parallel jobs
// write into each other's lines, which leaves only the second.
std::string wording_of(const Diagnostic& message) {
  return std::to_string(fingerprint(
      {.fields = {{"text", message.text}, {"origin", std::string(message.field("origin"))}}}));
}

std::string meaning_of(const Diagnostic& message) {
  Diagnostic bare{.id = message.id};
  for (const char* name : {"symbol", "file", "header", "library", "option", "name"})
    bare.fields[name] = message.field(name);
  return std::to_string(fingerprint(bare));
}

}  // namespace

Strings claims_on(const Log& log) {
  Strings claims;
  for (const Failure& failure : log.failures) {
    for (const Diagnostic& message : failure.diagnostics) {
      if (is_problem(message)) claims.push_back(wording_of(message) + ' ' + meaning_of(message));
    }
  }
  return claims;
}

void drop_claimed(Log& log, const Strings& claims) {
  if (claims.empty()) return;
  std::unordered_set<std::string> printed;
  for (const Failure& failure : log.failures) {
    for (const Diagnostic& message : failure.diagnostics) printed.insert(wording_of(message));
  }
  // The looser half counts only for a claim whose wording is nowhere in the log, and for one
  // message each. Another command may lack the same symbol, and nobody has diagnosed that.
  std::unordered_set<std::string> wordings;
  std::unordered_map<std::string, size_t> garbled;
  for (const std::string& claim : claims) {
    const size_t space = claim.find(' ');
    const std::string& wording = *wordings.insert(claim.substr(0, space)).first;
    if (!printed.contains(wording)) ++garbled[claim.substr(space + 1)];
  }
  const auto is_claimed = [&](const Diagnostic& message) {
    if (!is_problem(message)) return false;
    if (wordings.contains(wording_of(message))) return true;
    const auto left = garbled.find(meaning_of(message));
    if (left == garbled.end() || left->second == 0) return false;
    --left->second;
    return true;
  };
  for (Failure& failure : log.failures) std::erase_if(failure.diagnostics, is_claimed);
  std::erase_if(log.failures, [](const Failure& failure) {
    return std::none_of(failure.diagnostics.begin(), failure.diagnostics.end(), is_problem);
  });
}

}  // namespace linkdoctor
