#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/data_file.h"
#include "parsers/messages/log.h"

namespace linkdoctor {

std::vector<DataFile> built_in_catalogs();

// A message id, as declared in an ids/ file.
struct MessageKind {
  std::string id;
  Role role = Role::error;
  Strings fields;

  bool has_field(std::string_view name) const;  // Also those that any message may have.
};

// Every message id, and every tool's wording for it in every language. Forms are compiled on first
// use, so one thread at a time may read logs with it.
class Catalogs {
 public:
  // Files in a folder named ids declare ids; the others are <tool>/<language>.toml.
  // Throws InputError with the file, line and reason.
  explicit Catalogs(const std::vector<DataFile>& files);
  ~Catalogs();

  const MessageKind* kind(std::string_view id) const;

  // The ids that a code such as LNK2019 stands for.
  Strings ids_of_code(std::string_view code) const;

  struct Forms;
  const Forms& forms() const { return *forms_; }

 private:
  std::unique_ptr<Forms> forms_;
};

}  // namespace linkdoctor
