#include "parsers/text/literal_set.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace linkdoctor {
namespace {

constexpr int hash_bits = 18;  // 32 KB, which stays in the first-level cache.
constexpr int bucket_bits = 12;

// Setting bit 5 folds case. It also confuses some other bytes, which costs a filter nothing.
std::uint32_t gram_at(const char* bytes) {
  std::uint32_t gram = 0;
  std::memcpy(&gram, bytes, sizeof gram);
  return gram | 0x20202020;
}

std::uint32_t hash_of(std::uint32_t gram) {
  return gram * 0x9E3779B1 >> (32 - hash_bits);
}
std::uint32_t bucket_of(std::uint32_t gram) {
  return hash_of(gram) >> (hash_bits - bucket_bits);
}

// Roughly how common each byte is in a build log. A space or colon counts as rare, since a gram
// that spans two words is rarer than one inside a word.
constexpr std::array<std::uint8_t, 256> commonness = [] {
  std::array<std::uint8_t, 256> table{};
  constexpr std::string_view by_frequency = "etriocnaslduphmbgf./vkwyx";
  for (size_t rank = 0; rank < by_frequency.size(); ++rank) {
    table[static_cast<unsigned char>(by_frequency[rank])] =
        static_cast<std::uint8_t>(by_frequency.size() - rank);
  }
  return table;
}();

// The offset, even or odd by `parity`, of the four bytes that will stop the scan least often. What
// the sample shows outweighs the guess from single letters.
size_t rarest_gram(std::string_view literal, size_t parity,
                   const std::vector<std::uint8_t>& sample_counts) {
  size_t best = parity;
  int best_cost = 1 << 30;
  for (size_t at = parity; at + LiteralSet::shortest_literal <= literal.size(); at += 2) {
    int cost = literal[at] == ' ' || literal[at + 3] == ' ' ? 24 : 0;
    for (size_t i = 0; i < 4; ++i) cost += commonness[(literal[at + i] | 0x20) & 0xFF];
    if (!sample_counts.empty()) cost += 128 * sample_counts[hash_of(gram_at(&literal[at]))];
    if (cost < best_cost) {
      best_cost = cost;
      best = at;
    }
  }
  return best;
}

bool equals_folded(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return (x | 0x20) == (y | 0x20); });
}

}  // namespace

LiteralSet::LiteralSet(std::string_view sample)
    : sample_counts_(sample.empty() ? 0 : 1 << hash_bits),
      bits_((1 << hash_bits) / 64),
      buckets_(1 << bucket_bits) {
  for (size_t at = 0; at + shortest_literal <= sample.size(); ++at) {
    std::uint8_t& count = sample_counts_[hash_of(gram_at(&sample[at]))];
    if (count < 255) ++count;
  }
}

void LiteralSet::add(std::string_view literal, std::uint32_t id) {
  if (literal.size() < shortest_literal) return;
  const std::uint32_t gram = gram_at(&literal[rarest_gram(literal, 0, sample_counts_)]);
  for (std::uint32_t i = buckets_[bucket_of(gram)]; i != 0; i = entries_[i - 1].next) {
    if (entries_[i - 1].id == id && literals_[entries_[i - 1].literal] == literal) return;
  }
  literals_.emplace_back(literal);
  const size_t tail = literal.size() - 3;
  for (const size_t parity : {0, 1}) {
    const size_t offset = rarest_gram(literal, parity, sample_counts_);
    const auto is_common = [&] {
      return !sample_counts_.empty() && sample_counts_[hash_of(gram_at(&literal[offset]))] > 16;
    };
    if (offset < tail && (tail % 2 != parity || !is_common())) {
      file(gram_at(&literal[offset]), offset, id);
      continue;
    }
    // Its last three bytes with any fourth: "or:" is rarer than "rror".
    for (int next = 0; next < 256; ++next) {
      const char bytes[] = {literal[tail], literal[tail + 1], literal[tail + 2],
                            static_cast<char>(next)};
      // Every gram has bit 5 set in each byte, so the other half would repeat these.
      if ((next & 0x20) != 0) file(gram_at(bytes), tail, id);
    }
  }
}

void LiteralSet::file(std::uint32_t gram, size_t offset, std::uint32_t id) {
  bits_[hash_of(gram) / 64] |= std::uint64_t{1} << hash_of(gram) % 64;
  std::uint32_t& bucket = buckets_[bucket_of(gram)];
  entries_.push_back({static_cast<std::uint32_t>(literals_.size() - 1), gram,
                      static_cast<std::uint32_t>(offset), id, bucket});
  bucket = static_cast<std::uint32_t>(entries_.size());
}

// Stops, and returns true, when `found` does.
template <typename Found>
bool LiteralSet::scan(std::string_view text, Found found) const {
  const auto is_filed = [bits = bits_.data(), bytes = text.data()](size_t at) {
    const std::uint32_t hash = hash_of(gram_at(bytes + at));
    return (bits[hash / 64] >> hash % 64 & 1) != 0;
  };
  const auto stops_at = [&](size_t at) {
    char bytes[shortest_literal] = {};
    text.copy(bytes, shortest_literal, at);
    const std::uint32_t gram = gram_at(bytes);
    for (std::uint32_t i = buckets_[bucket_of(gram)]; i != 0; i = entries_[i - 1].next) {
      const Entry& entry = entries_[i - 1];
      if (entry.gram != gram || entry.offset > at) continue;
      const std::string& literal = literals_[entry.literal];
      if (equals_folded(literal, text.substr(at - entry.offset, literal.size())) && found(entry.id))
        return true;
    }
    return false;
  };
  // Nearly all time is spent in this loop, so it tests for the end once in eight bytes.
  size_t at = 0;
  for (; at + 6 + shortest_literal <= text.size(); at += 8) {
    if ((is_filed(at) && stops_at(at)) || (is_filed(at + 2) && stops_at(at + 2)) ||
        (is_filed(at + 4) && stops_at(at + 4)) || (is_filed(at + 6) && stops_at(at + 6)))
        [[unlikely]] {
      return true;
    }
  }
  for (; at + shortest_literal <= text.size(); at += 2) {
    if (is_filed(at) && stops_at(at)) return true;
  }
  // A literal that is filed by its last three bytes may end the text.
  return at + 3 == text.size() && stops_at(at);
}

bool LiteralSet::any_in(std::string_view text) const {
  return scan(text, [](std::uint32_t) { return true; });
}

std::vector<std::uint32_t> LiteralSet::ids_in(std::string_view text) const {
  std::vector<std::uint32_t> ids;
  scan(text, [&](std::uint32_t id) {
    const auto place = std::lower_bound(ids.begin(), ids.end(), id);
    if (place == ids.end() || *place != id) ids.insert(place, id);
    return false;
  });
  return ids;
}

}  // namespace linkdoctor
