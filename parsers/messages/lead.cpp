// Tools agree on little here but the colons:
//   /usr/bin/ld: libz.a(crc32.o):(.text+0x1d): undefined reference to `f'
//   main.cpp:12:3: fatal error: zlib.h: No such file or directory
//   main.obj : error LNK2019: unresolved external symbol f
// So the line is cut at its colons, and each part is told by what it looks like: a tool, a
// severity, a number or a file. A part that is none of them is passed over. Folding has hidden the
// colons of C:\ and of ::.
#include "parsers/messages/lead.h"

#include <algorithm>

#include "common/paths.h"
#include "parsers/messages/fold.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t most_parts = 12;

bool is_number(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::string_view last_word(std::string_view text) {
  return text.substr(text.rfind(' ') + 1);
}

bool is_source_file(std::string_view path) {
  return is_one_of(
      file_extension(path),
      {".c",   ".cc",  ".cpp", ".cxx", ".c++", ".cu",  ".cuh", ".h",   ".hh",  ".hpp",
       ".hxx", ".inl", ".ipp", ".tcc", ".inc", ".m",   ".mm",  ".s",   ".asm", ".f",
       ".f90", ".f95", ".for", ".rs",  ".go",  ".ptx", ".ii",  ".ino", ".ixx", ".txx"});
}

// A path may hold spaces, but words before it are somebody's prefix.
std::string_view without_leading_words(std::string_view text) {
  if (!contains(text, " ") || is_absolute_path(text) || text.starts_with("..")) return text;
  for (size_t at = text.find(' '); at != npos; at = text.find(' ', at + 1)) {
    if (is_absolute_path(text.substr(at + 1))) return text.substr(at + 1);
  }
  const size_t slash = text.find_first_of("/\\(");
  return text.substr(text.rfind(' ', slash) + 1);
}

// nvcc's #20011-D. Returns its size.
size_t numbered_code_size(std::string_view text) {
  size_t size = 1;
  while (size < text.size() && is_digit(text[size])) ++size;
  if (size == 1) return 0;
  return size + (text.substr(size).starts_with("-D") ? 2 : 0);
}

// MSVC's: up to three capitals and four digits.
size_t lettered_code_size(std::string_view text) {
  size_t letters = 0;
  while (letters < text.size() && text[letters] >= 'A' && text[letters] <= 'Z') ++letters;
  const size_t size = letters + 4;
  const bool fits = letters <= 3 && size <= text.size() && is_number(text.substr(letters, 4)) &&
                    (size == text.size() || !is_word_character(text[size]));
  return fits ? size : 0;
}

// Fills in what surrounds a code, and says whether that makes it one.
bool confirm_code(const FoldedLine& line, MessageCode& code) {
  const std::string_view folded = line.folded;
  const size_t next = std::min(folded.find_first_not_of(' ', code.end), folded.size());
  code.has_colon = folded.substr(next).starts_with(':');
  code.text_start = next + (code.has_colon ? 1 : 0);

  std::string_view before = folded.substr(0, code.start);
  while (strip_suffix(before, " ") || strip_suffix(before, ":") || strip_suffix(before, "*"))
    continue;
  const size_t word = before.find_last_of(" :") + 1;
  code.severity = severity_of(before.substr(word));
  code.lead_end = code.severity == Severity::none ? code.start : word;
  if (code.severity != Severity::none) return true;
  return code.code.starts_with("LNK") ? !before.ends_with('[') : code.start == 0 && code.has_colon;
}

}  // namespace

Severity severity_of(std::string_view words) {
  if (words.size() > 48) return Severity::none;
  const std::string lower = to_lower(trim(words.substr(0, words.find('('))));
  const std::string_view word = last_word(lower);
  if (is_one_of(word,
                {"error",        "fatal",  "오류",    "错误",   "錯誤",   "エラー",   "fehler",
                 "erreur",       "errore", "erro",    "ошибка", "Ошибка", "致命错误", "嚴重錯誤",
                 "致命的エラー", "fatale", "помилка", "hata",   "błąd",   "chyba",    "fejl",
                 "σφάλμα",       "virhe",  "greška",  "fout",   "грешка", "fel",      "lỗi",
                 "eroare",       "fatală", "Помилка"}) ||
      lower == "lỗi nghiêm trọng") {
    return Severity::error;
  }
  if (is_one_of(
          word,
          {"warning",        "경고",           "警告",         "warnung",       "avertissement",
           "attention",      "aviso",          "advertencia",  "avviso",        "attenzione",
           "предупреждение", "Предупреждение", "попередження", "uyarı",         "varning",
           "varoitus",       "ostrzeżenie",    "advarsel",     "προειδοποίηση", "upozorenje",
           "peringatan",     "упозорење",      "rabhadh",      "avertisment",   "uyari"}) ||
      is_one_of(lower, {"let op", "cảnh báo"})) {
    return Severity::warning;
  }
  const bool note =
      is_one_of(word, {"note", "remark", "message", "info", "附注", "附註", "備考", "anmerkung",
                       "nota", "замечание", "bemærk", "σημείωση", "huom", "napomena", "catatan",
                       "напомена", "anm", "bilgi", "зауваження"}) ||
      lower == "ghi chú";
  return note ? Severity::note : Severity::none;
}

std::string_view tool_of_program(std::string_view path) {
  if (file_name(path).size() > 64) return {};
  const std::string lower = to_lower(file_name(path));
  std::string_view name = lower;
  strip_suffix(name, ".exe");
  const size_t version = name.find_last_not_of("0123456789.");
  if (version != npos && name[version] == '-') name = name.substr(0, version);
  if (name == "lld-link") return "lld-link";
  if (name == "wasm-ld") return "lld";
  if (name == "clang-cl") return "clang";
  name.remove_prefix(name.rfind('-') + 1);
  if (is_one_of(name, {"ld", "ld.bfd"})) return "ld";
  if (is_one_of(name, {"ld.gold", "gold"})) return "gold";
  if (is_one_of(name, {"lld", "ld.lld"})) return "lld";
  if (name == "ld64.lld") return "ld64";
  if (is_one_of(name, {"mold", "ld.mold"})) return "mold";
  if (is_one_of(name, {"clang", "clang++", "emcc", "em++", "hipcc", "icx", "icpx"})) return "clang";
  if (is_one_of(name, {"gcc", "g++", "cc", "c++", "gfortran", "collect2", "cc1", "cc1plus", "lto1",
                       "mpicc", "mpicxx", "mpic++", "mpif90", "icc", "icpc"})) {
    return "gcc";
  }
  for (const std::string_view tool : {"link", "cl", "nvcc", "ptxas", "nvlink", "ld64"}) {
    if (name == tool) return tool;
  }
  return {};
}

bool is_object_or_library(std::string_view path) {
  const std::string_view file = without_member(path);
  return contains(file_name(file), ".so.") ||
         is_one_of(file_extension(file),
                   {".o",   ".obj",  ".a",  ".lib", ".so",    ".dll",  ".dylib",
                    ".tbd", ".rlib", ".lo", ".os",  ".res",   ".exp",  ".def",
                    ".exe", ".pyd",  ".bc", ".tmp", ".cubin", ".node", ".elf"});
}

std::optional<MessageCode> find_code(const FoldedLine& line) {
  const std::string_view folded = line.folded;
  for (size_t at = 0; at < folded.size(); ++at) {
    const char c = folded[at];
    if ((c != '#' && (c < 'A' || c > 'Z')) || (at > 0 && is_word_character(folded[at - 1])))
      continue;
    const std::string_view rest = folded.substr(at);
    const size_t size = c == '#' ? numbered_code_size(rest) : lettered_code_size(rest);
    if (size == 0) continue;
    std::string_view name = rest.substr(0, size);
    if (strip_prefix(name, "#")) strip_suffix(name, "-D");
    MessageCode code{.code = std::string(name), .start = at, .end = at + size};
    if (confirm_code(line, code) && (c != '#' || code.has_colon)) return code;
  }
  return std::nullopt;
}

std::vector<size_t> part_starts(const FoldedLine& line) {
  std::vector<size_t> starts = {0};
  for (size_t at = line.folded.find(':'); at != npos && starts.size() < most_parts;
       at = line.folded.find(':', at + 1)) {
    starts.push_back(at + 1);
  }
  return starts;
}

bool read_location(std::string_view text, Fields& fields) {
  text = without_leading_words(text);
  const size_t open = text.ends_with(')') ? text.rfind('(') : npos;
  if (open != npos && open > 0 && is_digit(text[open + 1]) && !is_object_or_library(text)) {
    const size_t end = text.find_first_not_of("0123456789", open + 1);
    fields.try_emplace("source", trim(text.substr(0, open)));
    fields.try_emplace("source_line", text.substr(open + 1, end - open - 1));
    return true;
  }
  const bool is_object = is_object_or_library(text);
  if (!is_object && !is_source_file(text)) return false;
  fields.try_emplace(is_object ? "origin" : "source", text);
  return true;
}

Lead read_lead(const FoldedLine& line, size_t end) {
  Lead lead;
  const std::vector<size_t> starts = part_starts(line);
  std::string_view previous;
  for (size_t i = 0; i + 1 < starts.size(); ++i) {
    const size_t colon = starts[i + 1] - 1;
    const std::string_view part = unfold(line.text, line.folded, starts[i], colon);
    const std::string_view folded =
        trim(std::string_view(line.folded).substr(starts[i], colon - starts[i]));
    const std::string_view first_word = part.substr(0, part.find(' '));
    const std::string_view tool = tool_of_program(is_absolute_path(part) ? part : first_word);
    if (lead.tool.empty() || tool == "ld") lead.tool = tool.empty() ? lead.tool : tool;

    // ptxas: "ptxas a.ptx, line 5; fatal".
    const Severity severity = severity_of(folded.substr(folded.rfind(';') + 1));
    if (severity != Severity::none && !(lead.severity != Severity::none && colon > end)) {
      lead.severity = severity;
    } else if (colon > end) {
      if (contains(folded, "\"")) break;
    } else if (!tool.empty() && !is_source_file(part)) {
      // Named above.
    } else if (is_number(part)) {
      if (!previous.empty() && !is_number(previous) && !is_object_or_library(previous)) {
        lead.fields.try_emplace("source", without_leading_words(previous));
        lead.fields.try_emplace("source_line", part);
        lead.has_location = true;
      }
    } else if (part.starts_with("function ")) {
      lead.fields.try_emplace("function", part.substr(first_word.size() + 1));
    } else {
      // A section, "(.text+0x1d)", may touch the object's name.
      const size_t section = part.find("(.");
      const bool has_section = section != npos && contains(part.substr(section), "+0x");
      const bool located = read_location(has_section ? part.substr(0, section) : part, lead.fields);
      lead.has_location = lead.has_location || located || has_section;
    }
    previous = part;
  }
  return lead;
}

}  // namespace linkdoctor
