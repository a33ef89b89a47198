// The small tables in rules/tables/. Each constructor throws InputError for a faulty file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/pattern.h"
#include "diagnosis/model/action.h"
#include "diagnosis/model/cause.h"
#include "diagnosis/model/wording.h"

namespace linkdoctor {

// An expression of the user's is checked at once; the tests check ours.
Pattern read_pattern(const DataNode& entry, const DataFile& file, std::string expression);

struct CodeMeaning {
  Cause cause = Cause::unknown;
  Wording meaning;
  Wording advice;
};

struct CodeTable {
  explicit CodeTable(const std::vector<DataFile>& files);
  std::map<std::string, CodeMeaning, std::less<>> codes;
};

class IntrinsicTable {
 public:
  explicit IntrinsicTable(const std::vector<DataFile>& files);

  // The lowest GPU architecture that has it. `arguments` is any text that shows their types.
  std::optional<long> architecture(std::string_view name, std::string_view arguments) const;

 private:
  struct Entry {
    Strings names;
    long architecture;
    Pattern arguments;
  };
  std::vector<Entry> entries_;
};

struct OptionAdvice {
  std::string meant_for;
  std::string replacement;
  bool droppable = false;
};

class OptionTable {
 public:
  explicit OptionTable(const std::vector<DataFile>& files);
  std::optional<OptionAdvice> advice(std::string_view option, std::string_view rejected_by) const;

 private:
  struct Entry {
    Pattern match;
    Strings rejected_by;
    OptionAdvice advice;
  };
  std::vector<Entry> entries_;
};

struct ActionWording {
  Wording text;
  // By build system, as "cmake" or "cmake-msvc". The first template that can be filled is used.
  std::map<std::string, Strings, std::less<>> snippets;
};

struct ActionTable {
  explicit ActionTable(const std::vector<DataFile>& files);
  const ActionWording& of(const Action& action) const;

  std::map<std::string, ActionWording, std::less<>> actions;
};

}  // namespace linkdoctor
