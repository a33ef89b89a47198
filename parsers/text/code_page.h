// All conversion between encodings is the system's: iconv's, or Win32's. A name is CP949, GBK,
// KOI8-R or the like.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace linkdoctor {

// To UTF-8, with U+FFFD for what the encoding does not have. Nothing if the name is unknown.
std::optional<std::string> from_code_page(const std::string& name, std::string_view bytes);

enum class ByteOrder { narrow, little_endian, big_endian };

// The same from UTF-16, with U+FFFD for half of a surrogate pair. `order` is not `narrow`.
std::string from_utf16(ByteOrder order, std::string_view bytes);

// From UTF-8. Nothing if the name is unknown or the encoding lacks one of the characters.
std::optional<std::string> to_code_page(const std::string& name, std::string_view text);

}  // namespace linkdoctor
