#include "diagnosis/engine/ranking/findings.h"

#include "diagnosis/engine/rule.h"

namespace linkdoctor {
namespace {

// Coarser than the levels, so that of two findings from the log the larger comes first.
long band_of(long priority) {
  const auto bands = {Level::files, Level::log, Level::library};
  return std::count_if(bands.begin(), bands.end(),
                       [&](Level level) { return priority < static_cast<long>(level); });
}

auto order_of(const Finding& finding) {
  return std::tuple(finding.cause == Cause::unknown, finding.errors.count == 0, finding.confidence,
                    band_of(finding.priority), -static_cast<long>(finding.errors.count));
}

}  // namespace

bool is_more_useful(const Finding& a, const Finding& b) {
  return order_of(a) < order_of(b);
}

}  // namespace linkdoctor
