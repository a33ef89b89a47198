// One-off compile errors that a release of CUDA, PyTorch or a compiler is known to bring. Each is a
// row of rules/tables/known-errors.toml, and one rule serves all the rows of a kind.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/pattern.h"
#include "diagnosis/model/states.h"
#include "diagnosis/model/wording.h"
#include "parsers/messages/log.h"

namespace linkdoctor {

struct KnownErrorRow {
  KnownError kind = KnownError::none;
  Strings messages;
  std::vector<std::pair<std::string, Pattern>> fields;  // Each must match.
  std::optional<Pattern> line;                          // And this, the whole message,
  std::optional<Pattern> echo;  // or else this, the source that is quoted below it.
  std::string version;
  Wording advice;
  Wording other_advice;
};

struct KnownErrorTable {
  explicit KnownErrorTable(const std::vector<DataFile>& files);  // Throws InputError.

  const KnownErrorRow* find(const Diagnostic& message) const;  // The first that fits, or null.

  std::vector<KnownErrorRow> rows;  // The user's first.
};

}  // namespace linkdoctor
