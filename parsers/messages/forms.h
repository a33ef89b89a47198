// The inside of Catalogs, for the rest of this folder.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "parsers/messages/form.h"
#include "parsers/text/literal_set.h"

namespace linkdoctor {

struct Catalogs::Forms {
  struct Code {
    std::vector<const CatalogEntry*> entries;
    std::vector<const Form*> forms;
  };

  std::map<std::string, MessageKind, std::less<>> kinds;
  std::deque<CatalogEntry> entries;
  std::deque<Form> all;

  std::map<std::string, Code, std::less<>> by_code;
  // The forms with `after`; and under "{field}", those with `within`.
  std::map<std::string, std::vector<const Form*>, std::less<>> by_preceding_id;
  LiteralSet keys;                   // Each form's key, with its index in `all`.
  std::vector<const Form*> keyless;  // Those whose key is too short for it.

  const MessageKind* kind(std::string_view id) const;

  // The size of the longest non-ASCII key in the text: see Familiarity.
  size_t familiarity(std::string_view text) const;
};

}  // namespace linkdoctor
