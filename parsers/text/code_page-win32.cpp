#include <windows.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "common/strings.h"
#include "parsers/text/code_page.h"

namespace linkdoctor {
namespace {

constexpr std::pair<std::string_view, UINT> named_pages[] = {
    {"GBK", 936},          {"GB2312", 936},       {"GB18030", 54936},     {"BIG5", 950},
    {"SHIFT_JIS", 932},    {"SJIS", 932},         {"EUC-KR", 949},        {"UHC", 949},
    {"EUC-JP", 20932},     {"KOI8-R", 20866},     {"LATIN1", 28591},      {"ISO-8859-1", 28591},
    {"ISO-8859-2", 28592}, {"ISO-8859-5", 28595}, {"ISO-8859-15", 28605}, {"UTF-8", CP_UTF8}};

std::optional<UINT> page_number(std::string_view name) {
  const std::string upper = to_upper(name);
  for (const auto& [known, number] : named_pages) {
    // Wine lacks GB18030, and GBK is the part of it that tools write.
    if (upper == known) return number == 54936 && IsValidCodePage(number) == 0 ? 936 : number;
  }
  std::string_view digits = upper;
  for (const char* prefix : {"CP", "WINDOWS-", "IBM"}) strip_prefix(digits, prefix);
  const std::optional<long> number = to_number(digits);
  if (!number || IsValidCodePage(static_cast<UINT>(*number)) == 0) return std::nullopt;
  return static_cast<UINT>(*number);
}

std::wstring widen(UINT page, std::string_view bytes) {
  const int size = static_cast<int>(bytes.size());
  std::wstring wide(MultiByteToWideChar(page, 0, bytes.data(), size, nullptr, 0), L'\0');
  MultiByteToWideChar(page, 0, bytes.data(), size, wide.data(), static_cast<int>(wide.size()));
  return wide;
}

std::string narrow(UINT page, const std::wstring& wide) {
  const auto convert = [&](char* output, size_t room) {
    return WideCharToMultiByte(page, 0, wide.data(), static_cast<int>(wide.size()), output,
                               static_cast<int>(room), nullptr, nullptr);
  };
  std::string bytes(convert(nullptr, 0), '\0');
  convert(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace

std::optional<std::string> from_code_page(const std::string& name, std::string_view bytes) {
  const std::optional<UINT> page = page_number(name);
  if (!page) return std::nullopt;
  return narrow(CP_UTF8, widen(*page, bytes));
}

std::string from_utf16(ByteOrder order, std::string_view bytes) {
  std::wstring wide(bytes.size() / sizeof(wchar_t), L'\0');
  std::memcpy(wide.data(), bytes.data(), wide.size() * sizeof(wchar_t));
  if (order == ByteOrder::big_endian) {
    for (wchar_t& unit : wide) unit = _byteswap_ushort(unit);
  }
  return narrow(CP_UTF8, wide);
}

std::optional<std::string> to_code_page(const std::string& name, std::string_view text) {
  const std::optional<UINT> page = page_number(name);
  if (!page) return std::nullopt;
  const std::wstring wide = widen(CP_UTF8, text);
  std::string bytes = narrow(*page, wide);
  // Windows puts a similar character in place of one that the page lacks.
  if (widen(*page, bytes) != wide) return std::nullopt;
  return bytes;
}

}  // namespace linkdoctor
