#include "common/paths.h"
#include "parsers/binaries/listing_formats.h"

namespace linkdoctor {
namespace {

struct Row {
  std::string_view file;  // With -A.
  std::string_view address;
  char type = 0;
  std::string_view name;
};

// "0000000000001139 T name", or "U name".
std::optional<Row> parse_plain_row(std::string_view line) {
  Row row;
  std::string_view word = take_word(line);
  // llvm-nm prints dashes for a symbol in bitcode.
  if ((word.size() == 8 || word.size() == 16) && (is_hex(word) || word.starts_with("--------"))) {
    row.address = word;
    word = take_word(line);
  }
  const std::string_view types = row.address.empty() ? "Uwv" : "AaBbCcDdGgIiNnpRrSsTtuVvWw?-";
  if (word.size() != 1 || !contains(types, word) || line.empty()) return std::nullopt;
  row.type = word[0];
  row.name = line;
  return row;
}

std::optional<Row> parse_row(std::string_view line) {
  if (std::optional<Row> row = parse_plain_row(line)) return row;
  // The prefix of -A has up to three colons: after a drive, an archive and a member.
  size_t colon = 0;
  for (int tries = 0; tries < 3 && (colon = line.find(':', colon + 1)) != line.npos; ++tries) {
    if (std::optional<Row> row = parse_plain_row(line.substr(colon + 1))) {
      row->file = line.substr(0, colon);
      return row;
    }
  }
  return std::nullopt;
}

// "a.o" for "libx.a:a.o" and "libx.a(a.o)".
std::string_view member_name(std::string_view file) {
  const size_t start = file.find_last_of(file.ends_with(')') ? '(' : ':');
  if (start == std::string_view::npos || start == 1) return file;
  strip_suffix(file, ")");
  return file.substr(start + 1);
}

// Takes "@VERSION" or "@@VERSION" off an ELF name. Windows names have @ for other reasons.
void split_version(BinarySymbol& symbol) {
  const std::string_view name = symbol.name;
  const size_t at = name.find('@');
  if (at == std::string_view::npos || at == 0 || contains(name, "?")) return;
  std::string_view version = name.substr(at + 1);
  const bool is_default = strip_prefix(version, "@");
  if (version.empty() || to_number(version) || contains(version, "@")) return;
  symbol.version = version;
  symbol.default_version = is_default || !symbol.defined;
  symbol.name.resize(at);
}

BinarySymbol symbol_of(const Row& row) {
  const auto is = [&](std::string_view types) { return types.find(row.type) != types.npos; };
  BinarySymbol symbol{.name = std::string(row.name),
                      .defined = !row.address.empty(),
                      .weak = is("uVvWw"),
                      .local = is("bdgrst"),
                      .data = is("BbCcDdGgRrSsuVv"),
                      .common = is("Cc")};
  split_version(symbol);
  return symbol;
}

class NmReader {
 public:
  void read(std::string_view line) {
    if (const std::optional<Row> row = parse_row(line)) {
      ++rows_;
      if (!row->file.empty() && row->file != file_) start_module(row->file);
      add(*row);
    } else if (strip_suffix(line, ":")) {
      start_module(line);
    } else if (!line.ends_with("no symbols")) {
      ++other_lines_;
    }
  }

  // A few other lines may be a shell's prompt or nm's warnings. More make it some other text.
  std::optional<Binary> finish() {
    if (rows_ == 0 || other_lines_ > rows_ / 2) return std::nullopt;
    std::erase_if(binary_.modules, [](const Module& module) { return module.symbols.empty(); });
    const bool in_archive = binary_.modules.size() > 1 || is_object_name(member_name(file_));
    binary_.kind = in_archive ? BinaryKind::archive : BinaryKind::object;
    if (in_archive || !looks_linked()) return std::move(binary_);
    binary_.kind = BinaryKind::shared_library;
    for (BinarySymbol& symbol : binary_.modules.at(0).symbols) {
      symbol.exported = symbol.defined && !symbol.local;
    }
    return std::move(binary_);
  }

 private:
  enum class Placement { none, above_zero, from_zero };

  void start_module(std::string_view file) {
    file_ = file;
    binary_.modules.push_back({.name = std::string(member_name(file))});
  }

  void add(const Row& row) {
    // Debugging entries, file names, version names and sections.
    if (contains("aANnp?-", std::string_view(&row.type, 1)) || row.name.starts_with('.')) return;
    if (binary_.modules.empty()) binary_.modules.emplace_back();
    binary_.modules.back().symbols.push_back(symbol_of(row));
    if (row.address.empty() || row.type == 'C') return;
    const bool at_zero = row.address.find_first_not_of("0-") == std::string_view::npos;
    Placement& placement = binary_.modules.back().symbols.back().data ? data_ : code_;
    placement = at_zero ? Placement::from_zero : std::max(placement, Placement::above_zero);
  }

  // An object's sections all start at 0. In an image, only thread-local data is found there.
  bool looks_linked() const {
    return (code_ != Placement::none ? code_ : data_) == Placement::above_zero;
  }

  Binary binary_;
  std::string_view file_;
  size_t rows_ = 0;
  size_t other_lines_ = 0;
  Placement code_ = Placement::none;
  Placement data_ = Placement::none;
};

}  // namespace

std::optional<Binary> read_nm_listing(const Lines& lines) {
  NmReader reader;
  for (const std::string_view line : lines) reader.read(line);
  return reader.finish();
}

}  // namespace linkdoctor
