// The bounds that keep reading a log within fixed memory. Each is well above real use.
#pragma once

#include <cstddef>

namespace linkdoctor::log_limits {

// Reported as "line-length". A longer line is read in pieces.
constexpr size_t line_length = size_t{16} << 20;

// Reported as "errors-kept", with the number that was kept.
constexpr size_t errors_kept = 250'000;
constexpr size_t candidates_kept = 20'000;
constexpr size_t text_kept = size_t{256} << 20;

// Reported as "warnings-kept". Past this, warnings are kept only for steps that fail.
constexpr size_t warnings_kept = 10'000;

constexpr size_t details_per_message = 200;
constexpr size_t surrounding_lines = 12;  // On each side of a step.

// Of a longer line, a message is looked for in half this much at each end.
constexpr size_t message_length = size_t{128} << 10;

// This much at the start of a log is read line by line. The rest goes through the prefilter.
constexpr size_t unfiltered_size = size_t{256} << 10;

// An Excerpt keeps this much untouched, and then this much of what passes the prefilter. Past
// that it keeps only the rarer messages, which is reported as "output-kept".
constexpr size_t excerpt_whole_size = size_t{8} << 20;
constexpr size_t excerpt_filtered_size = size_t{16} << 20;
constexpr size_t excerpt_rare_size = size_t{32} << 20;

}  // namespace linkdoctor::log_limits
