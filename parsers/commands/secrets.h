// Credentials in commands, and in text that quotes them. A secret is known by what stands before
// it: a URL's user, a header, or a name such as API_TOKEN. From then on it is known anywhere by its
// value.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/strings.h"

namespace linkdoctor {

// API_TOKEN, PGPASSWORD, client-secret, authToken; not MAX_TOKEN_LENGTH or SSH_KEY_FILE.
bool names_a_secret(std::string_view name);

struct Secret {
  size_t at = 0;
  size_t size = 0;
  std::string variable;  // One that has this value, or else a fitting name for one.
  bool is_in_environment = false;
};

class Secrets {
 public:
  // Takes NAME=value entries.
  explicit Secrets(const Strings& environment = {});

  void learn(const Strings& argv);

  // In order, and without overlap.
  std::vector<Secret> in_text(std::string_view text) const;
  std::vector<Secret> in_word(const Strings& argv, size_t index) const;

  // With *** for each.
  std::string masked(std::string_view text) const;
  Strings masked(const Strings& argv) const;

 private:
  std::vector<Secret> with_known_values(std::string_view text, std::vector<Secret> found) const;

  std::map<std::string, Secret, std::less<>> known_;  // By value.
};

}  // namespace linkdoctor
