// A step is a repeat if every problem in it was seen before, in a step whose target and output do
// not contradict its own. Two programs that lack the same symbol therefore stay two steps. The
// repeat may show what the first printing did not, such as the command, and hands that over.
#include "parsers/messages/repeats.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace linkdoctor {
namespace {

// FNV-1a, without blanks.
void mix(std::uint64_t& hash, std::string_view text) {
  for (const char c : text) {
    if (c != ' ') hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  }
  hash *= 0x100000001B3;
}

// GCC's and nvcc's temporary objects have new names on a second try.
bool is_temporary(std::string_view path) {
  return contains(path, "/tmp/cc") || contains(path, "Temp\\cc") || contains(path, "tmpxft_");
}

bool agree(const std::string& a, const std::string& b) {
  return a.empty() || b.empty() || a == b;
}

void fill_blanks(Failure& first, Failure& repeat) {
  for (const auto part : {&Failure::command_line, &Failure::directory, &Failure::target,
                          &Failure::output, &Failure::configuration}) {
    if ((first.*part).empty()) first.*part = std::move(repeat.*part);
  }
}

}  // namespace

bool is_problem(const Diagnostic& message) {
  return message.role == Role::error || message.role == Role::warning ||
         message.role == Role::candidate;
}

std::uint64_t fingerprint(const Diagnostic& message) {
  std::uint64_t hash = 0xCBF29CE484222325;
  mix(hash, message.id);
  mix(hash, message.code);
  for (const auto& [name, value] : message.fields) {
    if (name != "origin" || !is_temporary(value)) mix(hash, value);
  }
  if (message.id == "other-code") mix(hash, message.text);
  return hash;
}

void drop_repeated_failures(std::vector<Failure>& failures) {
  if (failures.size() < 2) return;
  constexpr size_t most_holders = 64;
  std::unordered_map<std::uint64_t, std::vector<size_t>> holders;  // Indices in `kept`.
  std::vector<Failure> kept;
  for (Failure& failure : failures) {
    std::vector<std::uint64_t> prints;
    for (const Diagnostic& message : failure.diagnostics) {
      if (is_problem(message)) prints.push_back(fingerprint(message));
    }
    Failure* original = nullptr;
    const auto was_seen = [&](std::uint64_t print) {
      const auto found = holders.find(print);
      return found != holders.end() &&
             std::any_of(found->second.begin(), found->second.end(), [&](size_t index) {
               original = &kept[index];
               return agree(original->target, failure.target) &&
                      agree(original->output, failure.output);
             });
    };
    if (!prints.empty() && std::all_of(prints.begin(), prints.end(), was_seen)) {
      fill_blanks(*original, failure);
      continue;
    }
    for (const std::uint64_t print : prints) {
      std::vector<size_t>& list = holders[print];
      if (list.size() < most_holders && (list.empty() || list.back() != kept.size()))
        list.push_back(kept.size());
    }
    kept.push_back(std::move(failure));
  }
  failures = std::move(kept);
}

}  // namespace linkdoctor
