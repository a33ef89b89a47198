#include "parsers/messages/tally.h"

#include <algorithm>

#include "parsers/messages/limits.h"

namespace linkdoctor {

bool Tally::admit(const Diagnostic& message, size_t messages_in_step) {
  if (message.role == Role::error || message.role == Role::candidate) {
    const bool is_error = message.role == Role::error;
    size_t& count = is_error ? errors_ : candidates_;
    const bool fits = count < (is_error ? log_limits::errors_kept : log_limits::candidates_kept) &&
                      bytes_ < (is_error ? log_limits::text_kept : log_limits::text_kept / 2);
    dropped_error_ = dropped_error_ || !fits;
    if (!fits) return false;
    ++count;
    bytes_ += message.text.size();
    return true;
  }
  const bool fits =
      messages_in_step < log_limits::warnings_kept && others_ < log_limits::errors_kept;
  if (!fits || !admit_text(message.text.size())) {
    dropped_warning_ = dropped_warning_ || message.role == Role::warning;
    return false;
  }
  ++others_;
  return true;
}

bool Tally::admit_text(size_t size) {
  // The other half is for errors alone.
  if (bytes_ + size > log_limits::text_kept / 2) return false;
  bytes_ += size;
  return true;
}

bool Tally::admit_warnings(const Failure& step) {
  if (others_ <= log_limits::warnings_kept) return true;
  dropped_warning_ = true;
  // The step is dropped, so its room is given back for the warnings of one that fails.
  others_ -= std::min(others_, step.diagnostics.size());
  size_t size = step.command_line.size();
  for (const Diagnostic& message : step.diagnostics) {
    size += message.text.size();
    for (const std::string& detail : message.details) size += detail.size();
  }
  bytes_ -= std::min(bytes_, size);
  return false;
}

std::vector<LimitReached> Tally::limits_reached() const {
  std::vector<LimitReached> limits;
  if (dropped_error_) {
    limits.push_back(
        {"errors-kept", errors_ == log_limits::errors_kept ? errors_ : errors_ + candidates_});
  }
  if (dropped_warning_) limits.push_back({"warnings-kept", log_limits::warnings_kept});
  return limits;
}

}  // namespace linkdoctor
