// Paths as text. A log may come from another system, so both separators count everywhere.
#pragma once

#include <string>
#include <string_view>

namespace linkdoctor {

std::string_view file_name(std::string_view path);
std::string_view directory_of(std::string_view path);  // Empty for a bare name.
std::string_view file_stem(std::string_view path);     // The name up to its last dot.
std::string file_extension(std::string_view path);     // In lower case, with its dot.
bool is_absolute_path(std::string_view path);
bool is_object_name(std::string_view path);

// The name up to its first dot: "lamp" for lamp.cpp, lamp.o and lamp.cpp.o.
std::string_view stem_of(std::string_view path);

// For normal paths. The folder itself is within, but not below.
bool is_below(std::string_view path, std::string_view folder);
bool is_within(std::string_view path, std::string_view folder);

// `path` itself if it is absolute.
std::string join_path(std::string_view directory, std::string_view path);

// Resolves "." and ".." without looking at the disk, and uses forward slashes.
std::string normal_path(std::string_view path);

// The name that -l takes: "z" for -lz, /usr/lib/libz.so.1, libz.dll.a and z.lib.
std::string library_name(std::string_view path);

// "libz.a" for "libz.a(crc32.o)"; any other path is returned whole.
std::string_view without_member(std::string_view path);

}  // namespace linkdoctor
