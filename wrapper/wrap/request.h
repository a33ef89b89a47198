#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "wrapper/subcommands/diagnose_command.h"

namespace linkdoctor {

// What the wrapper tells the process that diagnoses.
struct Request {
  EndedCommand command;
  Options options;
  std::string scratch_path;
  bool is_preview = false;
};

std::string encode_request(const Request& request);
std::optional<Request> decode_request(std::string_view bytes);

}  // namespace linkdoctor
