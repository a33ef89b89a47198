// The only file that includes spdlog, which is slow to compile as headers alone.
#include "wrapper/cli/verbose.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>

#include "common/trace.h"
#include "parsers/commands/secrets.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"

namespace linkdoctor {
namespace {

class ConsoleSink : public spdlog::sinks::base_sink<std::mutex> {
 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    write_error({line.data(), line.size()});
  }
  void flush_() override {}
};

// Traces quote logs, whose escape sequences must not reach the terminal.
std::string without_controls(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') c = ' ';
  }
  return result;
}

}  // namespace

void start_verbose_log(const Strings& command) {
  Secrets secrets(environment_entries());
  secrets.learn(command);
  auto logger = std::make_shared<spdlog::logger>("linkdoctor", std::make_shared<ConsoleSink>());
  logger->set_pattern("%n[%P] %T.%e %v");
  set_trace_sink([logger, secrets](std::string_view text) {
    const std::string line = without_controls(secrets.masked(text));
    logger->log(spdlog::level::info, spdlog::string_view_t(line.data(), line.size()));
  });
}

}  // namespace linkdoctor
