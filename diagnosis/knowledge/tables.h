// The small tables in rules/tables/. Each constructor throws InputError for a faulty file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/pattern.h"
#include "diagnosis/knowledge/wording.h"

namespace linkdoctor {

const Strings& cause_names();

struct CodeMeaning {
  std::string cause;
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

struct ActionKind {
  Strings arguments;
  Wording text;
  // By build system, as "cmake" or "cmake-msvc". The first template that can be filled is used.
  std::map<std::string, Strings, std::less<>> snippets;
};

struct ActionTable {
  explicit ActionTable(const std::vector<DataFile>& files);
  std::map<std::string, ActionKind, std::less<>> actions;
};

}  // namespace linkdoctor
