#include "common/trace.h"

namespace linkdoctor {
namespace {

std::function<void(std::string_view)>& current_sink() {
  static std::function<void(std::string_view)> sink;
  return sink;
}

}  // namespace

void set_trace_sink(std::function<void(std::string_view)> sink) {
  current_sink() = std::move(sink);
}

bool is_tracing() {
  return static_cast<bool>(current_sink());
}

void trace(std::string_view text) {
  if (current_sink()) current_sink()(text);
}

}  // namespace linkdoctor
