// What the project itself has and builds, as against what merely lies on this machine. A link that
// succeeds with a system library, an old object or a test's fake in place of the project's own code
// makes another program, so every search asks here first.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "diagnosis/inspection/build_graph.h"
#include "diagnosis/inspection/makefiles.h"
#include "diagnosis/inspection/places.h"
#include "diagnosis/inspection/sources.h"
#include "diagnosis/inspection/symbol_index.h"

namespace linkdoctor {

// What the project's sources have on a symbol, without what cannot be meant for this link.
struct OwnSites : Sites {
  std::vector<Site> linkable;  // One for each source file whose object would offer the symbol.
  std::vector<Site> unlinked;  // Those of them from which no input of this link is made.
  std::vector<Site> fakes;     // Definitions in tests and their like, or for another system.
};

class Project {
 public:
  // `symbols` are those that will be asked about.
  Project(const Link& link, Places& places, std::vector<const Symbol*> symbols);

  const Link& link() const { return link_; }
  Sources& sources();
  const Makefiles& makefiles();
  const BuildGraph& graph();
  const OwnSites& sites(const Symbol& symbol);

  bool contains(const std::string& path);
  bool is_in_another_checkout(const std::string& path);
  std::string from_top(const std::string& path);
  bool is_fake(const std::string& path);  // For this link: a test may use tests' files.

  // Whether the build makes this library, or the project has its sources.
  bool builds(const std::string& library);

  // The file that the build would make of a library of this name, such as z; else empty.
  std::string rule_for_library(std::string_view name);

  bool is_own_input(const LinkInput& input);
  bool has_source_named(std::string_view object);

  // The input that the source is compiled into. Null if there is none.
  const LinkInput* input_from(const SourceFile& source);

  // How many of the sources in its folder each library of this link has. Null stands for the link's
  // own objects.
  using InputCounts = std::map<const LinkInput*, size_t>;
  const InputCounts& inputs_beside(const SourceFile& source);

  // The library of this link that a source left out belongs in, going by its neighbours.
  const LinkInput* home_for(const SourceFile& source, const LinkInput* user);

 private:
  const Strings& roots();
  bool is_made_from(const LinkInput& input, const SourceFile& source);
  bool defines_any_of(const SourceFile& source, const std::string& binary);

  const Link& link_;
  Workspace& workspace_;
  Places& places_;
  std::vector<const Symbol*> symbols_;
  std::optional<Strings> roots_;
  std::optional<Sources> sources_;
  std::optional<BuildGraph> graph_;
  std::optional<bool> links_a_test_;
  std::optional<Makefiles> makefiles_;
  std::map<std::string, size_t, std::less<>> stems_;  // How many sources have each.
  std::map<std::string, OwnSites> sites_;
  std::map<std::string, bool> builds_;
  std::map<std::string_view, InputCounts> neighbours_;  // By folder.
  std::map<const SourceFile*, const LinkInput*> inputs_;
};

}  // namespace linkdoctor
