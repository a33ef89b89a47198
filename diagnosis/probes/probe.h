// A probe answers one question about an error, as named facts. It runs only when a rule asks for
// one of them. To add one, write it in a file of its own and list it in probe.cpp.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diagnosis/probes/step.h"

namespace linkdoctor {

// A fact is a list of texts: empty if absent, "true" for a truth.
class Answers {
 public:
  void set(std::string_view name, std::string_view value);
  void set_list(std::string_view name, Strings values);
  void set_flag(std::string_view name, bool value) { set(name, value ? "true" : ""); }
  void set_number(std::string_view name, size_t value) { set(name, std::to_string(value)); }

  const Strings& get(std::string_view name) const;

 private:
  std::vector<std::pair<std::string_view, Strings>> facts_;  // Names outlive it: literals, tables.
};

// Conditions are tried cheapest first, so that files are read only for errors that need it.
enum class Cost { message, table, files, sources };

struct Probe {
  std::string_view prefix;
  Strings names;
  void (*answer)(Step& step, const Diagnostic& message, Answers& answers);
  Cost cost = Cost::message;
  bool same_for_step = false;  // It ignores the message.
};

const std::vector<Probe>& all_probes();

Probe message_probe();
Probe symbol_probe();
Probe library_probe();
Probe version_probe();
Probe origin_library_probe();
Probe step_probe();
Probe log_probe();
Probe command_probe();
Probe intrinsic_probe();
Probe option_probe();
Probe code_probe();
Probe definition_probe();
Probe source_probe();
Probe own_probe();
Probe entry_probe();
Probe link_probe();
Probe input_probe();
Probe missing_probe();
Probe header_probe();
Probe duplicate_probe();
Probe output_probe();

// The nearest source file that is the user's own, and its line.
std::pair<std::string, std::string> user_source(Step& step, const Diagnostic& message);

}  // namespace linkdoctor
