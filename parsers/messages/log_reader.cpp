// bytes -> Utf16Filter -> Sieve -> rows -> LineReader -> Steps -> Log
#include "parsers/messages/log_reader.h"

#include <algorithm>
#include <optional>

#include "parsers/messages/limits.h"
#include "parsers/messages/line_reader.h"
#include "parsers/messages/prefilter.h"
#include "parsers/messages/steps.h"
#include "parsers/text/sieve.h"
#include "parsers/text/utf16.h"

namespace linkdoctor {
namespace {

ByteOrder byte_order_of(std::string_view encoding) {
  const std::string name = replace_all(replace_all(to_lower(encoding), "-", ""), "_", "");
  if (name == "utf16be") return ByteOrder::big_endian;
  return is_one_of(name, {"utf16", "utf16le"}) ? ByteOrder::little_endian : ByteOrder::narrow;
}

// Text has next to no control characters, and compressed or random bytes have one in ten.
bool is_text(std::string_view sample) {
  const auto is_control = [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !contains("\a\b\t\n\v\f\r\x1a\x1b", {&c, 1});
  };
  const auto controls =
      static_cast<size_t>(std::count_if(sample.begin(), sample.end(), is_control));
  return controls * 25 <= sample.size();
}

}  // namespace

struct LogReader::State {
  State(const Catalogs::Forms& all_forms, const ReadOptions& options)
      : forms(all_forms),
        steps(forms, options.single_command),
        lines(forms, !options.single_command, [this](Line& line) { steps.add(line); }),
        decoder([this](std::string_view text) { return forms.familiarity(text); },
                byte_order_of(options.encoding) == ByteOrder::narrow ? options.encoding : "UTF-8"),
        sieve({.head_size = log_limits::unfiltered_size,
               .longest_line = log_limits::line_length,
               .is_wanted = [this](std::string_view page) { return wants(page); },
               .pass = [this](std::string_view page, size_t line) { read_page(page, line); }}),
        utf16([this](std::string_view bytes) { sieve.feed(bytes); },
              byte_order_of(options.encoding)) {}

  bool wants(std::string_view page) {
    // Made only once the log's head has been read, so a small log never pays for it.
    if (!prefilter) prefilter.emplace(forms, sample);
    return prefilter->wants(page);
  }

  void read_page(std::string_view page, size_t number) {
    sample += page.substr(0, Prefilter::sample_size - sample.size());
    // No line wraps across the pages that were left out.
    if (number != next_number) lines.read_all_rows();
    while (!page.empty()) {
      const size_t end = page.find('\n');
      make_rows(page.substr(0, end), number, decoder,
                [this](Row row) { lines.add(std::move(row)); });
      if (end == std::string_view::npos) break;
      page.remove_prefix(end + 1);
      ++number;
    }
    next_number = number;
  }

  const Catalogs::Forms& forms;
  Steps steps;
  LineReader lines;
  LineDecoder decoder;
  std::string sample;
  std::optional<Prefilter> prefilter;
  Sieve sieve;
  Utf16Filter utf16;
  size_t next_number = 1;
};

LogReader::LogReader(const Catalogs& catalogs, const ReadOptions& options)
    : state_(std::make_unique<State>(catalogs.forms(), options)) {}

LogReader::~LogReader() = default;

void LogReader::feed(std::string_view bytes) {
  state_->utf16.feed(bytes);
}

Log LogReader::finish() {
  state_->utf16.finish();
  state_->sieve.finish();
  state_->lines.read_all_rows();
  Log log = state_->steps.finish();
  log.is_text = is_text(state_->sample);
  if (state_->sieve.cut_a_line()) log.limits.push_back({"line-length", log_limits::line_length});
  return log;
}

Log read_log(const Catalogs& catalogs, std::string_view bytes, const ReadOptions& options) {
  LogReader reader(catalogs, options);
  reader.feed(bytes);
  return reader.finish();
}

}  // namespace linkdoctor
