// After the 8 bytes of magic, each member is a header of 60 bytes of text, and then its contents,
// padded to an even size. The header has the name in its first 16 bytes and the size at 48. The
// forms differ in what the name means:
//   a.o/         the name itself; BSD has no slash
//   /123         a long name, at that offset in the member "//"
//   #1/20        BSD's long name, in the first 20 bytes of the contents
//   /, /SYM64/   the index of symbols; BSD's is __.SYMDEF
// A thin archive has the contents of only its index and its table of long names.
#include "parsers/binaries/archive_file.h"

#include <charconv>

#include "common/strings.h"

namespace linkdoctor {
namespace {

constexpr unsigned magic_size = 8;
constexpr unsigned header_size = 60;

std::uint64_t decimal(std::string_view field) {
  std::uint64_t value = 0;
  if (std::from_chars(field.data(), field.data() + field.size(), value).ec != std::errc()) {
    throw Damage("corrupt: a member's header has no number where one belongs");
  }
  return value;
}

bool is_special_name(std::string_view name) {
  return is_one_of(name, {"/", "//", "/SYM64/"}) || name.starts_with("/<");
}

}  // namespace

ArchiveFile::ArchiveFile(Bytes file) : file_(file), next_offset_(magic_size) {
  // An ordinary member is left alone here: its damage must not hide the index.
  while (next_offset_ < file_.size()) {
    const std::string_view name = trim(file_.view().substr(next_offset_, 16));
    if (!is_special_name(name) && !starts_with_any(name, {"#1/", "__.SYMDEF"})) break;
    std::uint64_t offset = next_offset_;
    if (!take_special_member(read_member(offset))) break;
    next_offset_ = offset;
  }
}

bool ArchiveFile::take_special_member(const ArchiveMember& member) {
  const bool bsd = member.name.starts_with("__.SYMDEF");
  if (member.name == "//") long_names_ = Bytes(member.contents.view(), "table of long names");
  // Microsoft's archives have a second index, which repeats the first.
  if (!index_ && (bsd || is_one_of(member.name, {"/", "/SYM64/"}))) {
    index_ = {Bytes(member.contents.view(), "index"), contains(member.name, "64") ? 8U : 4U, bsd};
  }
  return bsd || is_special_name(member.name);
}

std::string_view ArchiveFile::long_name(std::string_view digits) const {
  const std::string_view rest = long_names_.from(decimal(digits), "member's name").view();
  std::string_view name = rest.substr(0, rest.find_first_of(std::string_view("\n\0", 2)));
  strip_suffix(name, "/");
  return name;
}

ArchiveMember ArchiveFile::read_member(std::uint64_t& offset) const {
  const std::string_view header = file_.slice(offset, header_size, "member's header").view();
  if (!header.ends_with("`\n")) throw Damage("corrupt: a member's header is malformed");
  std::string_view name = trim(header.substr(0, 16));
  const bool special = is_special_name(name);
  const std::uint64_t size = is_thin(file_) && !special ? 0 : decimal(header.substr(48, 10));
  Bytes contents = file_.slice(offset + header_size, size, "member");
  offset += header_size + round_up(size, 2);

  if (special) return {name, contents};
  if (name.starts_with("#1/") && name.size() > 3) {
    const std::uint64_t length = decimal(name.substr(3));
    return {contents.slice(0, length, "name").padded_string(), contents.from(length, "member")};
  }
  if (strip_prefix(name, "/")) return {long_name(name), contents};
  strip_suffix(name, "/");
  return {name, contents};
}

std::optional<ArchiveMember> ArchiveFile::next_member() {
  while (next_offset_ < file_.size()) {
    const ArchiveMember member = read_member(next_offset_);
    if (!take_special_member(member)) return member;
  }
  return std::nullopt;
}

void ArchiveFile::for_each_indexed_name(const std::function<void(std::string_view)>& visit) const {
  if (!index_) return;
  const auto& [contents, width, bsd] = *index_;
  const Endian endian = bsd ? Endian::little : Endian::big;
  // A BSD entry is a name's offset and a member's. GNU has only the member's, and names in order.
  const unsigned entry_size = bsd ? 2 * width : width;
  const std::uint64_t count = contents.number(0, width, endian) / (bsd ? entry_size : 1);
  const Bytes entries = contents.table(width, count, entry_size, "list of symbols");
  Cursor names(contents.from(entry_size + entries.size(), "list of names"));
  for (std::uint64_t at = 0; at < entries.size(); at += entry_size) {
    file_.slice(entries.number(at + entry_size - width, width, endian), header_size, "member");
    if (bsd) names.seek(entries.number(at, width));
    visit(names.c_string());
  }
}

}  // namespace linkdoctor
