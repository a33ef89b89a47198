// Bytes of unknown encoding to UTF-8.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "parsers/text/code_page_guess.h"

namespace linkdoctor {

// Any encoding, UTF-16 too, to valid UTF-8. Line ends stay as they are; a byte order mark goes.
std::string decode_text(std::string_view bytes);

// How much of a text's non-ASCII part is wording that the caller knows; 0 for none.
using Familiarity = std::function<size_t(std::string_view)>;

// Decodes line by line, since one log holds the output of many tools.
class LineDecoder {
 public:
  // An empty `encoding` is detected. An unknown one throws InputError.
  explicit LineDecoder(Familiarity familiarity = {}, std::string_view encoding = {});

  // The result is valid UTF-8.
  std::string decode(std::string_view line);

 private:
  std::string decode_legacy(std::string_view line);
  std::optional<std::string> decode_to_familiar(std::string_view line);
  std::optional<std::string> undo_mojibake(std::string_view text);

  Familiarity familiarity_;
  std::string encoding_;
  std::string recent_page_;  // The last that gave familiar words.
  CodePageGuesser guesser_;
  std::unordered_set<std::string> searched_in_vain_;  // Words that are no mojibake.
};

}  // namespace linkdoctor
