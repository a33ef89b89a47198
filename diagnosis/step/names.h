#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "diagnosis/knowledge/library_table.h"
#include "parsers/messages/log.h"

namespace linkdoctor {

// What each message of one step names: a symbol, and a library of the table. Both are null where
// there is none.
class MessageNames {
 public:
  MessageNames(const Failure& failure, const LibraryTable& table, ToolFamily family,
               Underscore underscore);

  const Symbol* symbol(const Diagnostic& message) const;
  const Library* library(const Diagnostic& message) const;
  std::vector<const Symbol*> symbols() const;

 private:
  const Library* look_up_library(const Diagnostic& message) const;
  size_t index_of(const Diagnostic& message) const;

  const Failure& failure_;
  const LibraryTable& table_;
  ToolFamily family_;
  std::vector<std::unique_ptr<Symbol>> symbols_;
  mutable std::vector<std::optional<const Library*>> libraries_;  // Looked up when asked for.
};

bool is_undefined_symbol(const Diagnostic& message);

}  // namespace linkdoctor
