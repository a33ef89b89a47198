// Whether a symbol is the project's own to define, or a well-known library's. A name alone does not
// say: many projects have a crc32.
#pragma once

#include <map>

#include "diagnosis/inspection/project.h"

namespace linkdoctor {

class Ownership {
 public:
  Ownership(Project& project, const LibraryTable& table) : project_(project), table_(table) {}

  // Whether the project has the source of the symbol, or of the library that it is a part of.
  bool is_projects(const Symbol& symbol);

  // The library that may be meant although the project has a definition: this link's sources use
  // its header, and the definition lies apart from them. Else null.
  const Library* rival_of(const Symbol& symbol);

  // Definitions that were passed over only for a path such as demo/, although nothing here includes
  // the header of the library that has the name.
  std::vector<Site> doubtful_sites(const Symbol& symbol);

  // Whether this link's sources include the library's header, and the project has no copy of it.
  bool uses_installed_header(const Library& library, const Symbol& symbol);

 private:
  enum class Header { unused, installed, own };

  bool may_be_in_this_link(const SourceFile& file);
  Header header_of(const Library& library);
  bool defines(const Symbol& symbol, const Library* library);
  bool has_own_version(const Symbol& symbol, const Library& library);

  Project& project_;
  const LibraryTable& table_;
  std::map<const Library*, Header> headers_;
  std::map<std::pair<const SourceFile*, const Library*>, bool> own_versions_;
};

}  // namespace linkdoctor
