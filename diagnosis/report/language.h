#pragma once

#include <map>
#include <string>

#include "diagnosis/knowledge/knowledge.h"
#include "diagnosis/model/text.h"

namespace linkdoctor {

// Puts Texts into the words of one language. Nothing outside report/ may include this.
class Language {
 public:
  Language(const Knowledge& knowledge, std::string name);  // Throws InputError for an unknown one.

  std::string word(const Text& text) const;
  std::string say(std::string key, Blanks blanks = {}) const {
    return word(phrase(std::move(key), std::move(blanks)));
  }

  const std::string& template_of(const Wording& wording) const;  // English where it has no other.
  const std::map<std::string, std::string, std::less<>>& phrases() const { return phrases_; }

 private:
  std::string word(const Items& items) const;
  std::optional<std::string> fill(std::string_view text, const Blanks& blanks) const;

  std::string name_;
  std::map<std::string, std::string, std::less<>> phrases_;
};

}  // namespace linkdoctor
