// A parsed data file as bytes. The build packs the built-in files, which then load several times
// faster than their TOML. Only the same build reads them, so the layout may change at will.
#pragma once

#include <string>
#include <string_view>

#include "common/data_file.h"

namespace linkdoctor {

std::string pack(const DataNode& root);

// Checks nothing: the bytes must be from pack().
DataNode unpack(std::string_view bytes, std::string_view path);

}  // namespace linkdoctor
