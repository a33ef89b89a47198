// Something to say, in no language yet: which sentence, and what goes into its blanks. It can be
// compared, kept and passed through repair; report/ turns it into words at the very end.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "diagnosis/model/wording.h"

namespace linkdoctor {

// Names, paths and other data, which are the same in every language. Several make a list, of which
// only the first few are ever shown.
struct Items {
  Strings first;
  size_t total = 0;

  bool operator==(const Items&) const = default;
};

// A key of rules/text/en.toml.
struct PhraseId {
  std::string key;

  bool operator==(const PhraseId&) const = default;
};

struct Blank;

struct Text {
  Text() = default;
  Text(std::string data);  // NOLINT(google-explicit-constructor)

  // A Wording belongs to a rule or a table, which must outlive the Text.
  std::variant<Items, PhraseId, const Wording*> id;
  std::vector<Blank> blanks;

  bool operator==(const Text& other) const;
};

struct Blank {
  std::string name;
  Text value;

  bool operator==(const Blank&) const = default;
};

using Blanks = std::vector<Blank>;

Text phrase(std::string key, Blanks blanks = {});
Text counted(std::string key, size_t count, Blanks blanks = {});  // Fills {count} too.
Text sentence(const Wording& wording, Blanks blanks = {});

// "a, b, c and 4 more". `total` counts items that are not given, too.
Text listed(const Strings& items, size_t total, size_t shown = 3);
Text listed(const Strings& items);

}  // namespace linkdoctor
