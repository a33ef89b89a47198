// Whether a page passes can depend on what comes after it: a wanted page takes those before it
// along, and so does the end of the stream. So a page that is not wanted is held until it is
// `tail_size` behind. Held pages are only offsets into the one buffer.
#include "parsers/text/sieve.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace linkdoctor {
namespace {

constexpr size_t page_size = 4 << 10;
constexpr size_t lead_in_size = 8 << 10;  // Passes before a wanted page: its command is there.
constexpr size_t pages_after = 2;
constexpr size_t tail_size = 64 << 10;
constexpr size_t slice_size = 64 << 10;

size_t count_newlines(std::string_view text) {
  // A fixed length and a narrow counter let the compiler use vector instructions at -O2.
  constexpr size_t block = 128;
  size_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    std::uint8_t in_block = 0;
    for (size_t i = 0; i < block; ++i) in_block += text[i] == '\n';
    count += in_block;
  }
  return count + std::count(text.begin(), text.end(), '\n');
}

}  // namespace

Sieve::Sieve(Settings settings) : settings_(std::move(settings)) {}

void Sieve::feed(std::string_view bytes) {
  for (size_t at = 0; at < bytes.size(); at += slice_size) {
    buffer_ += bytes.substr(at, slice_size);
    cut_pages();
    const size_t unused = (held_.empty() ? page_start_ : held_.front().start) - buffer_start_;
    // Erasing moves all that is held, so it is done seldom.
    if (unused >= 4 * tail_size) {
      buffer_.erase(0, unused);
      buffer_start_ += unused;
    }
  }
}

void Sieve::finish() {
  const size_t rest = buffer_start_ + buffer_.size() - page_start_;
  if (rest > 0) take_page(rest);
  pass_held(tail_size);
}

void Sieve::cut_pages() {
  while (true) {
    const std::string_view rest = std::string_view(buffer_).substr(page_start_ - buffer_start_);
    const size_t largest = page_size + settings_.longest_line;
    // A huge line arrives in many slices, and each is searched only once.
    const size_t from = std::max(page_size, searched_ - std::min(searched_, page_start_));
    const size_t newline = rest.substr(0, largest).find('\n', from);
    if (newline != std::string_view::npos) {
      take_page(newline + 1);
    } else if (rest.size() >= largest) {
      cut_a_line_ = true;
      take_page(largest);
    } else {
      searched_ = page_start_ + rest.size();
      return;
    }
  }
}

void Sieve::take_page(size_t size) {
  const Page page{page_start_, size, line_};
  page_start_ += size;
  line_ += count_newlines(text_of(page));

  const bool in_head = page.start < settings_.head_size;
  if (in_head || settings_.is_wanted(text_of(page))) {
    pass_held(lead_in_size);
    pages_to_follow_ = pages_after + 1;
  }
  if (pages_to_follow_ > 0) {
    --pages_to_follow_;
    settings_.pass(text_of(page), page.first_line);
    return;
  }
  held_.push_back(page);
  while (held_.size() > 1 && page_start_ - held_[1].start >= tail_size) held_.pop_front();
}

// Passes the held pages that cover the last `bytes`, and drops the others.
void Sieve::pass_held(size_t bytes) {
  if (held_.empty()) return;
  const size_t end = held_.back().start + held_.back().size;
  for (const Page& page : held_) {
    if (end - (page.start + page.size) < bytes) settings_.pass(text_of(page), page.first_line);
  }
  held_.clear();
}

std::string_view Sieve::text_of(const Page& page) const {
  return std::string_view(buffer_).substr(page.start - buffer_start_, page.size);
}

}  // namespace linkdoctor
