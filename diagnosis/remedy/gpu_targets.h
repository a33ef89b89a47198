#pragma once

#include <string_view>

#include "diagnosis/model/plan.h"
#include "parsers/commands/command.h"

namespace linkdoctor {

long gpu_target_in(std::string_view text);  // 90 for the first sm_90a or compute_90; else 0.

void set_gpu_target(const GpuTargetEdit& edit, Command& command);

}  // namespace linkdoctor
