#include "diagnosis/probes/probe.h"

namespace linkdoctor {

void Answers::set(std::string_view name, std::string_view value) {
  if (!value.empty()) facts_.emplace_back(name, Strings{std::string(value)});
}

void Answers::set_list(std::string_view name, Strings values) {
  if (!values.empty()) facts_.emplace_back(name, std::move(values));
}

const Strings& Answers::get(std::string_view name) const {
  static const Strings absent;
  for (const auto& [key, values] : facts_) {
    if (key == name) return values;
  }
  return absent;
}

const std::vector<Probe>& all_probes() {
  static const std::vector<Probe> probes = {
      message_probe(),   symbol_probe(),         library_probe(),
      version_probe(),   origin_library_probe(), step_probe(),
      log_probe(),       command_probe(),        intrinsic_probe(),
      option_probe(),    code_probe(),           definition_probe(),
      source_probe(),    entry_probe(),          link_probe(),
      input_probe(),     missing_probe(),        header_probe(),
      duplicate_probe(), output_probe(),         own_probe()};
  return probes;
}

}  // namespace linkdoctor
