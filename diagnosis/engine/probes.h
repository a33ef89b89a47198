#pragma once

#include <functional>
#include <type_traits>
#include <vector>

#include "diagnosis/model/fact.h"
#include "parsers/messages/log.h"

namespace linkdoctor {

size_t index_of_topic(std::string_view name);  // In all_topics(); its size if there is none.

// The probes that the engine is handed for one step. A probe is anything that takes a message and
// returns the struct of one topic. It runs only when a rule asks, and may keep what it has worked
// out for the step's next message. The facts of a topic that has no probe are absent.
class Probes {
 public:
  template <typename Probe>
  void add(Probe probe) {
    using Facts = std::remove_cvref_t<std::invoke_result_t<Probe&, const Diagnostic&>>;
    static const size_t index = index_of_topic(Facts::topic.name);
    reads_files_ |= Facts::topic.cost >= Cost::files;
    by_topic_.at(index) = [probe = std::move(probe)](const Diagnostic& message) mutable {
      FactList facts;
      probe(message).list(facts);
      return facts.take_values();
    };
  }

  // In the order of their declarations; none at all if there is no probe.
  std::vector<FactValue> ask(size_t topic, const Diagnostic& message) const {
    return by_topic_[topic] ? by_topic_[topic](message) : std::vector<FactValue>();
  }

  bool reads_files() const { return reads_files_; }

 private:
  std::vector<std::function<std::vector<FactValue>(const Diagnostic&)>> by_topic_{
      all_topics().size()};
  bool reads_files_ = false;
};

}  // namespace linkdoctor
