// An entry in .debug_info is a code and then bare values. The code picks an abbreviation from
// .debug_abbrev, which lists each value's attribute and its form: how it is stored. Entries have no
// length, so every form must be understood just to reach the next entry, and an unknown one ends
// the reading.
//
// An entry names its file by a number, in the list that heads the unit's part of .debug_line.
#include "parsers/binaries/dwarf_unit.h"

#include <llvm/BinaryFormat/Dwarf.h>

#include "common/paths.h"

namespace linkdoctor {
namespace {

using namespace llvm::dwarf;

void store(DwarfEntry& entry, std::uint64_t attribute, const DwarfValue& value) {
  switch (attribute) {
    case DW_AT_name:
      entry.name = value;
      break;
    case DW_AT_linkage_name:
    case DW_AT_MIPS_linkage_name:
      entry.linkage_name = value;
      break;
    case DW_AT_decl_file:
      entry.file = value;
      break;
    case DW_AT_decl_line:
      entry.line = value;
      break;
    case DW_AT_specification:
    case DW_AT_abstract_origin:
      entry.origin = value;
      break;
    case DW_AT_declaration:
      entry.declaration = true;
      break;
    case DW_AT_external:
      entry.external = true;
      break;
    case DW_AT_comp_dir:
      entry.directory = value;
      break;
    case DW_AT_stmt_list:
      entry.line_table = value;
      break;
    case DW_AT_str_offsets_base:
      entry.string_offsets = value;
      break;
    default:
      break;
  }
}

bool is_among(std::uint64_t form, std::initializer_list<Form> forms) {
  return std::find(forms.begin(), forms.end(), form) != forms.end();
}

}  // namespace

DwarfUnit::DwarfUnit(const DwarfSections& sections, std::uint64_t offset)
    : sections_(sections), start_(offset) {
  Cursor header(sections.info.from(offset, "debug section"), sections.endian);
  std::uint64_t length = header.number(4);
  if (length == DW_LENGTH_DWARF64) {
    offset_size_ = 8;
    length = header.number(8);
  }
  const std::uint64_t body_at = header.offset();
  header.take(length, "debug unit");
  bytes_ = sections.info.slice(offset, header.offset(), "debug unit");
  cursor_ = Cursor(bytes_, sections.endian);
  cursor_.seek(body_at);
  version_ = cursor_.number(2);
  if (version_ >= 5) {
    const std::uint64_t type = cursor_.number(1);
    if (type != DW_UT_compile && type != DW_UT_partial) {
      cursor_.seek(bytes_.size());
      return;
    }
    address_size_ = cursor_.number(1);
  }
  read_abbreviations(cursor_.number(offset_size_));
  if (version_ < 5) address_size_ = cursor_.number(1);
  root_ = next_entry();
}

void DwarfUnit::read_abbreviations(std::uint64_t offset) {
  Cursor cursor(sections_.abbreviations.from(offset, "debug section"));
  while (const std::uint64_t code = cursor.leb128()) {
    Abbreviation abbreviation{cursor.leb128()};
    cursor.number(1);  // Whether it has children: the entries are read as one flat list.
    while (true) {
      Attribute attribute{cursor.leb128(), cursor.leb128()};
      if (attribute.name == 0) break;
      if (attribute.form == DW_FORM_implicit_const) attribute.constant = cursor.leb128();
      abbreviation.attributes.push_back(attribute);
    }
    abbreviations_.emplace(code, std::move(abbreviation));
  }
}

std::optional<unsigned> DwarfUnit::fixed_width(std::uint64_t form) const {
  if (is_among(form, {DW_FORM_flag_present, DW_FORM_implicit_const})) return 0;
  if (is_among(form, {DW_FORM_data1, DW_FORM_ref1, DW_FORM_flag, DW_FORM_strx1, DW_FORM_addrx1}))
    return 1;
  if (is_among(form, {DW_FORM_data2, DW_FORM_ref2, DW_FORM_strx2, DW_FORM_addrx2})) return 2;
  if (is_among(form, {DW_FORM_strx3, DW_FORM_addrx3})) return 3;
  if (is_among(form,
               {DW_FORM_data4, DW_FORM_ref4, DW_FORM_strx4, DW_FORM_addrx4, DW_FORM_ref_sup4}))
    return 4;
  if (is_among(form, {DW_FORM_data8, DW_FORM_ref8, DW_FORM_ref_sig8, DW_FORM_ref_sup8})) return 8;
  if (form == DW_FORM_data16) return 16;
  if (form == DW_FORM_addr || (form == DW_FORM_ref_addr && version_ == 2)) return address_size_;
  if (is_among(form, {DW_FORM_strp, DW_FORM_line_strp, DW_FORM_sec_offset, DW_FORM_ref_addr,
                      DW_FORM_strp_sup, DW_FORM_GNU_ref_alt, DW_FORM_GNU_strp_alt})) {
    return offset_size_;
  }
  return std::nullopt;
}

DwarfValue DwarfUnit::read_value(Cursor& cursor, std::uint64_t form) const {
  while (form == DW_FORM_indirect) form = cursor.leb128();
  if (const std::optional<unsigned> width = fixed_width(form)) return {form, cursor.number(*width)};
  if (form == DW_FORM_string) return {form, 0, cursor.c_string()};
  if (is_among(form, {DW_FORM_udata, DW_FORM_sdata, DW_FORM_ref_udata, DW_FORM_strx, DW_FORM_addrx,
                      DW_FORM_loclistx, DW_FORM_rnglistx, DW_FORM_GNU_addr_index,
                      DW_FORM_GNU_str_index})) {
    return {form, cursor.leb128()};
  }
  if (is_among(form, {DW_FORM_block, DW_FORM_exprloc})) {
    cursor.take(cursor.leb128(), "block");
  } else if (is_among(form, {DW_FORM_block1, DW_FORM_block2, DW_FORM_block4})) {
    cursor.take(cursor.number(form == DW_FORM_block1   ? 1
                              : form == DW_FORM_block2 ? 2
                                                       : 4),
                "block");
  } else {
    throw Damage("corrupt: a debug attribute has an unknown form");
  }
  return {form};
}

DwarfEntry DwarfUnit::read_entry(Cursor& cursor) const {
  const std::uint64_t code = cursor.leb128();
  if (code == 0) return {};
  const auto found = abbreviations_.find(code);
  if (found == abbreviations_.end()) throw Damage("corrupt: a debug entry has an unknown code");
  DwarfEntry entry{.tag = found->second.tag};
  for (const Attribute& attribute : found->second.attributes) {
    DwarfValue value = read_value(cursor, attribute.form);
    if (attribute.form == DW_FORM_implicit_const) value.number = attribute.constant;
    store(entry, attribute.name, value);
  }
  return entry;
}

std::optional<DwarfEntry> DwarfUnit::entry_at(const DwarfValue& reference) const {
  std::uint64_t offset = reference.number;
  if (reference.form == DW_FORM_ref_addr) {
    offset -= start_;
  } else if (reference.form < DW_FORM_ref1 || reference.form > DW_FORM_ref_udata) {
    return std::nullopt;
  }
  if (offset >= bytes_.size()) return std::nullopt;
  Cursor cursor(bytes_, sections_.endian);
  cursor.seek(offset);
  return read_entry(cursor);
}

std::string_view DwarfUnit::text(const DwarfValue& value) const {
  if (value.form == DW_FORM_strp) return sections_.strings.c_string(value.number);
  if (value.form == DW_FORM_line_strp) return sections_.line_strings.c_string(value.number);
  if (value.form == DW_FORM_strx || (value.form >= DW_FORM_strx1 && value.form <= DW_FORM_strx4)) {
    const std::uint64_t at = root_.string_offsets.number + value.number * offset_size_;
    return sections_.strings.c_string(
        sections_.string_offsets.number(at, offset_size_, sections_.endian));
  }
  return value.inline_text;
}

// Version 5 lists directories and files alike: first the fields of a record, then the records.
std::vector<DwarfUnit::FileRecord> DwarfUnit::read_described_records(Cursor& cursor) const {
  std::vector<Attribute> fields(cursor.number(1));
  for (Attribute& field : fields) field = {cursor.leb128(), cursor.leb128()};
  const std::uint64_t count = cursor.leb128();
  if (count > sections_.line.size()) throw Damage("corrupt: a line table lists too many files");
  std::vector<FileRecord> records(count);
  for (FileRecord& record : records) {
    for (const Attribute& field : fields) {
      const DwarfValue value = read_value(cursor, field.form);
      if (field.name == DW_LNCT_path) record.name = text(value);
      if (field.name == DW_LNCT_directory_index) record.directory = value.number;
    }
  }
  return records;
}

void DwarfUnit::read_file_list() {
  Cursor cursor(sections_.line.from(root_.line_table.number, "line table"), sections_.endian);
  const bool wide = cursor.number(4) == DW_LENGTH_DWARF64;
  if (wide) cursor.number(8);
  const std::uint64_t version = cursor.number(2);
  // Sizes and the line program's parameters, and then one byte for each of its opcodes.
  cursor.take((version >= 5 ? 2 : 0) + (wide ? 8 : 4) + (version >= 4 ? 5 : 4), "line table");
  cursor.take(cursor.number(1) - 1, "line table");
  if (version >= 5) {
    directories_ = read_described_records(cursor);
    files_ = read_described_records(cursor);
    return;
  }
  directories_ = files_ = {FileRecord()};  // Before version 5 both count from 1.
  for (std::string_view name; !(name = cursor.c_string()).empty();) directories_.push_back({name});
  for (std::string_view name; !(name = cursor.c_string()).empty();) {
    files_.push_back({name, cursor.leb128()});
    cursor.leb128();  // Its time and its size.
    cursor.leb128();
  }
}

std::string DwarfUnit::file_path(std::uint64_t index) {
  if (files_.empty() && root_.line_table) read_file_list();
  if (index >= files_.size() || files_[index].name.empty()) return {};
  const FileRecord& file = files_[index];
  std::string path(file.name);
  if (file.directory > 0 && file.directory < directories_.size()) {
    path = join_path(directories_[file.directory].name, path);
  }
  return join_path(text(root_.directory), path);
}

}  // namespace linkdoctor
