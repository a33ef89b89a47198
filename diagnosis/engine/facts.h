// The answers of the probes, kept so that each is asked once for a message, or once for a step.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "diagnosis/engine/fact_name.h"
#include "diagnosis/engine/probes.h"
#include "diagnosis/step/step.h"

namespace linkdoctor {

struct Condition;

using Captures = std::map<std::string, std::string, std::less<>>;
using Answers = std::vector<std::optional<std::vector<FactValue>>>;  // By topic.

// What all the messages of a step share. It may have 100,000 of them, and as many lines.
struct SharedFacts {
  const Step& step;
  Probes probes;
  Answers answers{all_topics().size()};
  std::map<std::pair<std::string, std::string>, Strings> fields;  // By message id and field.
  std::unordered_map<const Condition*, std::optional<Captures>> verdicts;  // Nothing if it fails.
};

// Everything that can be known of one message.
class Facts {
 public:
  Facts(SharedFacts& shared, const Diagnostic& message) : shared_(shared), message_(message) {}

  SharedFacts& shared() const { return shared_; }

  // The result is valid until the next call.
  const Strings& get(const FactName& name, const Captures& captures);

  const Text* words(const FactName& name);  // Null unless it is of that type, and present.

 private:
  const FactValue& answer(const FactName& name);
  const Strings& step_fields(const FactName& name);
  const Strings& unfiltered(const FactName& name, const Captures& captures);

  SharedFacts& shared_;
  const Diagnostic& message_;
  Answers answers_{all_topics().size()};
  Strings scratch_;
};

}  // namespace linkdoctor
