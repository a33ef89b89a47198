// UTF-16 comes first, because its lines cannot even be split as bytes. Each line's start shows
// whether it is UTF-16, and in which byte order; the system then converts it up to its line feed.
#include "parsers/text/utf16.h"

#include <algorithm>
#include <utility>

#include "common/strings.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;

// A line is judged by this many bytes from its start, however the input was cut into pieces.
constexpr size_t window_size = 512;
constexpr size_t slice_size = 64 << 10;

char32_t unit_at(std::string_view bytes, size_t at, ByteOrder order) {
  const auto first = static_cast<unsigned char>(bytes[at]);
  const auto second = static_cast<unsigned char>(bytes[at + 1]);
  return order == ByteOrder::big_endian ? first << 8 | second : second << 8 | first;
}

bool is_high_surrogate(char32_t unit) {
  return unit >= 0xD800 && unit < 0xDC00;
}

size_t count_ascii_units(std::string_view bytes, ByteOrder order) {
  size_t count = 0;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const char32_t unit = unit_at(bytes, at, order);
    count += (unit >= ' ' && unit < 0x7F) || unit == '\t' || unit == '\r' || unit == '\n';
    if (unit == '\n') break;
  }
  return count;
}

// UTF-16 shows in the NUL beside each ASCII character, be that only the line's end.
ByteOrder order_of_line(std::string_view window, ByteOrder previous) {
  const size_t nul = window.find('\0');
  if (nul == npos) return ByteOrder::narrow;
  if (window.starts_with("\xFF\xFE")) return ByteOrder::little_endian;
  if (window.starts_with("\xFE\xFF")) return ByteOrder::big_endian;

  const std::string_view head = window.substr(0, nul == 0 ? 0 : nul - 1);
  const bool was_wide = previous != ByteOrder::narrow;
  // A byte 0x0A may also be half of a Chinese or Korean character.
  const size_t newline = head.find('\n');
  if (newline != npos && (!was_wide || contains(head, "\r\n") ||
                          (newline >= 4 && is_valid_utf8(head.substr(0, newline))))) {
    return ByteOrder::narrow;
  }
  if (head.size() >= (was_wide ? 16 : 4) && is_ascii(head)) return ByteOrder::narrow;
  if (was_wide) return previous;

  const size_t little = count_ascii_units(window, ByteOrder::little_endian);
  const size_t big = count_ascii_units(window, ByteOrder::big_endian);
  if (std::max(little, big) < 2) return ByteOrder::narrow;
  return little >= big ? ByteOrder::little_endian : ByteOrder::big_endian;
}

}  // namespace

Utf16Filter::Utf16Filter(Sink sink, ByteOrder forced)
    : sink_(std::move(sink)), forced_(forced != ByteOrder::narrow), order_(forced) {}

void Utf16Filter::feed(std::string_view bytes) {
  for (size_t at = 0; at < bytes.size(); at += slice_size) {
    pending_ += bytes.substr(at, slice_size);
    drain(false);
  }
}

void Utf16Filter::finish() {
  drain(true);
  pending_.clear();
}

void Utf16Filter::drain(bool at_end) {
  std::string_view rest = pending_;
  for (bool progress = true; progress && !rest.empty();) {
    if (!inside_line_) {
      progress = begin_line(rest, at_end);
    } else {
      progress = order_ == ByteOrder::narrow ? pass_narrow(rest) : pass_wide(rest, at_end);
    }
  }
  pending_.erase(0, pending_.size() - rest.size());
}

bool Utf16Filter::begin_line(std::string_view& rest, bool at_end) {
  // Lines that start a whole window before any NUL are narrow, and pass in one piece.
  const size_t clean = std::min(rest.find('\0'), rest.size());
  if (!forced_ && clean > window_size) {
    sink_(rest.substr(0, clean - window_size - 1));
    rest.remove_prefix(clean - window_size - 1);
    order_ = ByteOrder::narrow;
    inside_line_ = true;
    return true;
  }
  if (rest.size() < window_size && !at_end) return false;
  if (!forced_ || rest.starts_with("\xFE\xFF")) {
    const ByteOrder order = order_of_line(rest.substr(0, window_size), order_);
    if (!forced_ || order != ByteOrder::narrow) order_ = order;
  }
  inside_line_ = true;
  return true;
}

bool Utf16Filter::pass_narrow(std::string_view& rest) {
  const size_t newline = rest.find('\n');
  std::string_view line = rest.substr(0, newline == npos ? npos : newline + 1);
  rest.remove_prefix(line.size());
  inside_line_ = newline == npos;
  if (line.find('\0') == npos) {
    sink_(line);
  } else {
    std::string kept(line);
    std::erase(kept, '\0');
    sink_(kept);
  }
  return true;
}

bool Utf16Filter::pass_wide(std::string_view& rest, bool at_end) {
  size_t size = 0;
  for (; inside_line_ && size + 2 <= rest.size(); size += 2) {
    inside_line_ = unit_at(rest, size, order_) != '\n';
  }
  // The other half of the pair is in the next piece.
  if (size > 0 && !at_end && is_high_surrogate(unit_at(rest, size - 2, order_))) size -= 2;
  std::string text = replace_all(from_utf16(order_, rest.substr(0, size)), byte_order_mark, "");
  std::erase(text, '\0');
  sink_(text);
  rest.remove_prefix(size);
  return size > 0;
}

}  // namespace linkdoctor
