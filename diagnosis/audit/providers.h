// Which libraries on this machine define a symbol.
#pragma once

#include <string>
#include <vector>

#include "diagnosis/inspection/workspace.h"
#include "diagnosis/knowledge/library_table.h"
#include "diagnosis/model/provider.h"

namespace linkdoctor {

// One search for each name. A name may be mangled or readable, and without
// parameters it stands for every overload. `command` gives the folders to search first.
std::vector<SymbolSearch> find_providers(const Strings& names, const Command& command,
                                         Workspace& workspace, const LibraryTable& table);

}  // namespace linkdoctor
