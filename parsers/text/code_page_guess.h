#pragma once

#include <string>
#include <unordered_map>

namespace linkdoctor {

// Asks uchardet, once for the same words. That is slow, so after very many the last answer stands.
class CodePageGuesser {
 public:
  // The name of their encoding. Empty if it cannot tell.
  std::string guess(const std::string& words);

 private:
  std::unordered_map<std::string, std::string> answers_;
  std::string last_answer_;
};

}  // namespace linkdoctor
