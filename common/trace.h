// What --verbose prints. The wrapper supplies the logger, so the layers below need none.
#pragma once

#include <functional>
#include <string_view>

namespace linkdoctor {

void set_trace_sink(std::function<void(std::string_view)> sink);
void trace(std::string_view text);
bool is_tracing();

}  // namespace linkdoctor
