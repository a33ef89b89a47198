#include "parsers/text/code_page_guess.h"

#include <uchardet.h>

#include <memory>

namespace linkdoctor {
namespace {

constexpr size_t most_questions = 1000;
constexpr size_t shortest_sample = 48;
constexpr size_t longest_sample = 1024;

// uchardet considers a double-byte page only after several characters, and a folder's name may have
// two. So short words are repeated.
std::string sample_of(const std::string& words) {
  std::string sample = words.substr(0, longest_sample);
  while (!words.empty() && sample.size() < shortest_sample) sample += words;
  return sample;
}

std::string ask_uchardet(const std::string& sample) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

}  // namespace

std::string CodePageGuesser::guess(const std::string& words) {
  const std::string sample = sample_of(words);
  if (const auto known = answers_.find(sample); known != answers_.end()) return known->second;
  if (answers_.size() < most_questions) last_answer_ = answers_[sample] = ask_uchardet(sample);
  return last_answer_;
}

}  // namespace linkdoctor
