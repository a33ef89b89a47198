#include "parsers/text/plausibility.h"

#include "common/strings.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

// Characters that are frequent in build output and in the names of folders. A wrong double-byte
// code page gives real characters too, but seldom these.
constexpr std::u32string_view common_hangul =
    U"가개경고과구그기나는니다대도되된드들디라러로류를리림만면명문바방버보부브빌사상새생서성소수스"
    U"습시"
    U"실없업에열오와외요용우운원위으은을음의이인일입있자작장전정제젝조중지참치크탕테트파패폴프하한"
    U"할함합해행호화확";
constexpr std::u32string_view common_han =
    U"一上下不个中为了人代件会作使例個值入出函列到功動务動包发取可号名后和器回在型失存学定实对對将"
    U"工已库庫序建"
    U"开開式引成我或户戶打执找持据接提数數文料新无日时時是有未本条构析标栄案桌档模檔止正求没法测测"
    U"源点無片生用"
    U"的目码碼确示程稿符第类系組组结結统编編置者能自行表被装要解言警計誤语误请试資路载输过运進连通"
    U"部配链錯错"
    U"間间面項项题告完参参夹败义境环版";
constexpr std::u32string_view common_latin = U"àáâãäçèéêíñóôõöùúüßÄÉÖÜ";
constexpr std::u32string_view common_cyrillic = U"аеиклнопрст";
constexpr std::u32string_view common_punctuation = U"‘’“”«»…–—→✓×\u00A0、。「」（），：；！？";

bool is_latin(char32_t c) {
  return c >= 0xC0 && c <= 0x17F;
}
bool is_cyrillic(char32_t c) {
  return c >= 0x400 && c <= 0x45F;
}
bool is_among(std::u32string_view set, char32_t c) {
  return set.find(c) != set.npos;
}

// Scores are per byte of the legacy encoding, so that wide and narrow pages compare.
long score(char32_t previous, char32_t c) {
  const bool after_letter = previous < 0x80 && is_letter(static_cast<char>(previous));
  if (is_among(common_punctuation, c)) return c > 0x3000 ? 4 : 1;
  if (is_latin(c)) {
    // Western words are mostly ASCII.
    if (previous >= 0x80) return -2;
    return is_among(common_latin, c) ? 2 : 0;
  }
  if (is_cyrillic(c)) {
    const bool capital_inside_word = c < 0x430 && is_cyrillic(previous);
    if (after_letter || capital_inside_word) return -3;
    return is_among(common_cyrillic, c) ? 2 : 1;
  }
  if (c >= 0x3041 && c <= 0x30FC) return 5;  // Kana.
  if (c >= 0xAC00 && c <= 0xD7A3) return is_among(common_hangul, c) ? 6 : -1;
  if (c >= 0x4E00 && c <= 0x9FFF) return is_among(common_han, c) ? 6 : -1;
  return c == replacement_character ? -6 : -3;
}

}  // namespace

long plausibility(std::string_view text) {
  long total = 0;
  for (char32_t previous = ' '; !text.empty();) {
    const char32_t c = next_code_point(text);
    if (c >= 0x80) total += score(previous, c);
    previous = c;
  }
  return total;
}

}  // namespace linkdoctor
