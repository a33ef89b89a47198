#pragma once

#include <string>
#include <vector>

#include "diagnosis/inspection/loader.h"
#include "diagnosis/model/text.h"
#include "parsers/messages/log.h"

namespace linkdoctor {

struct LoadForecast {
  Failure failure;       // As the loader's own messages, so that the rules for a failed load apply.
  Strings late_symbols;  // Missing functions that stop a program only when they are called.
};

// `loaded` is from Loader::resolve.
LoadForecast predict_load(const std::vector<Dependency>& loaded, const Workspace& workspace);

// An extension whose file name is tagged for another version than the interpreter's.
std::optional<Failure> find_other_python(const Image& module, const Image& interpreter,
                                         const Workspace& workspace);

// One row for each library, indented under the one that first needs it.
std::vector<Text> dependency_tree(const std::vector<Dependency>& loaded,
                                  const Workspace& workspace);

}  // namespace linkdoctor
