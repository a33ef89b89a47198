// Output that outgrows the excerpt is a flood: a few messages, repeated with other names in them.
// What must survive it is the message that is different. So the start and the end are kept, and of
// the middle the pages that hold a kind of line which has seldom been seen.
#include "parsers/messages/excerpt.h"

#include <deque>
#include <exception>
#include <unordered_map>
#include <utility>

#include "parsers/messages/limits.h"
#include "parsers/messages/prefilter.h"
#include "parsers/text/sieve.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

constexpr size_t pages_for_a_kind = 64;
constexpr size_t pages_around = 2;  // They hold a message's command and its details.
constexpr size_t most_kinds = 100'000;

// LNK4099, C4819 or nvcc's #20011-D.
bool is_code(std::string_view word) {
  strip_suffix(word, ":");
  strip_suffix(word, "-D");
  const bool has_prefix =
      strip_prefix(word, "LNK") || strip_prefix(word, "C") || strip_prefix(word, "#");
  return has_prefix && word.size() >= 3 && std::all_of(word.begin(), word.end(), is_digit);
}

// Equal for two lines that differ only in names, paths and numbers, whatever their language: the
// line's code, or else its plain words up to the first quote.
size_t kind_of(std::string_view line) {
  const std::hash<std::string_view> hash;
  size_t kind = 0;
  while (!line.empty()) {
    std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    if (is_code(word)) return hash(word);
    if (starts_with_any(word, {"'", "`", "\"", "‘", "“", "«"})) break;
    strip_suffix(word, ":");
    if (std::all_of(word.begin(), word.end(), [](char c) { return is_letter(c) || !is_ascii(c); }))
      kind = kind * 31 + hash(word);
  }
  return kind;
}

// The output past the part that is kept whole.
class Overflow {
 public:
  explicit Overflow(std::string_view whole)
      : prefilter_(Catalogs(built_in_catalogs()).forms(),
                   whole.substr(whole.size() - Prefilter::sample_size)),
        sieve_({.head_size = 1,  // The first page ends the line that the whole part began.
                .longest_line = log_limits::excerpt_filtered_size / 4,
                .is_wanted = [this](std::string_view page) { return prefilter_.wants(page); },
                .pass = [this](std::string_view page, size_t) { keep(page); }}) {}

  void feed(std::string_view bytes) { sieve_.feed(bytes); }

  void append_to(KeptOutput& output) {
    sieve_.finish();
    output.text += kept_;
    for (const Page& page : latest_) output.text += page.text;
    output.is_thinned = is_thinned_;
  }

 private:
  struct Page {
    std::string text;
    bool is_rare = false;
  };

  struct Sightings {
    size_t pages = 0;
    size_t last_page = 0;
  };

  bool has_rare_line(std::string_view page) {
    ++page_number_;
    bool has_one = false;
    while (!page.empty()) {
      const std::string_view line = page.substr(0, page.find('\n'));
      page.remove_prefix(std::min(line.size() + 1, page.size()));
      const size_t kind = kind_of(line);
      const auto known = kinds_.find(kind);
      const bool is_common = known != kinds_.end() && (known->second.pages >= pages_for_a_kind ||
                                                       known->second.last_page == page_number_);
      if (is_common || !prefilter_.wants(line)) continue;
      has_one = true;
      if (kinds_.size() == most_kinds) continue;
      kinds_[kind] = {kinds_[kind].pages + 1, page_number_};
    }
    return has_one;
  }

  // The first half of the room is filled for good. The second is a window on the latest pages, and
  // a page that leaves it is kept only if it is rare or lies beside one that is.
  void keep(std::string_view text) {
    constexpr size_t half = log_limits::excerpt_filtered_size / 2;
    const bool is_rare = has_rare_line(text);
    if (kept_.size() < half) {
      kept_ += text;
      return;
    }
    latest_size_ += latest_.emplace_back(Page{std::string(text)}).text.size();
    if (is_rare) pages_to_follow_ = pages_around + 1;
    for (size_t i = 0; is_rare && i < std::min(pages_around + 1, latest_.size()); ++i)
      latest_[latest_.size() - 1 - i].is_rare = true;
    if (pages_to_follow_ > 0) {
      --pages_to_follow_;
      latest_.back().is_rare = true;
    }
    for (; latest_size_ > half && latest_.size() > 1; latest_.pop_front()) {
      const Page& oldest = latest_.front();
      latest_size_ -= oldest.text.size();
      if (oldest.is_rare && kept_.size() < half + log_limits::excerpt_rare_size) {
        kept_ += oldest.text;
      } else {
        is_thinned_ = true;
      }
    }
  }

  Prefilter prefilter_;
  Sieve sieve_;
  std::string kept_;
  std::deque<Page> latest_;
  size_t latest_size_ = 0;
  std::unordered_map<size_t, Sightings> kinds_;
  size_t page_number_ = 0;
  size_t pages_to_follow_ = 0;
  bool is_thinned_ = false;
};

}  // namespace

struct Excerpt::State {
  std::string whole;
  std::unique_ptr<Overflow> overflow;
  bool failed = false;
};

Excerpt::Excerpt() : state_(std::make_unique<State>()) {}

Excerpt::~Excerpt() = default;

void Excerpt::feed(std::string_view bytes) noexcept {
  State& state = *state_;
  if (state.failed) return;
  try {
    const std::string_view fitting =
        bytes.substr(0, log_limits::excerpt_whole_size - state.whole.size());
    state.whole += fitting;
    if (fitting.size() == bytes.size()) return;
    if (!state.overflow) state.overflow = std::make_unique<Overflow>(state.whole);
    state.overflow->feed(bytes.substr(fitting.size()));
  } catch (const std::exception&) {
    state.failed = true;  // Out of memory: the build goes on, with a shorter excerpt.
  }
}

KeptOutput Excerpt::take() noexcept {
  State state = std::exchange(*state_, {});
  KeptOutput output{std::move(state.whole), state.failed};
  try {
    if (state.overflow && !state.failed) state.overflow->append_to(output);
  } catch (const std::exception&) {
    output.is_thinned = true;
  }
  return output;
}

}  // namespace linkdoctor
