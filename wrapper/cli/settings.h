// The options that every mode takes. Each has a variable, since a stand-in has no command line.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "wrapper/options.h"
#include "wrapper/process/process.h"
#include "wrapper/system/console.h"

namespace linkdoctor {

// Whether a variable's value turns a switch on.
bool means_yes(std::string_view value);

class Settings {
 public:
  // From the command line, which beats the environment. Throws InputError for a bad value.
  void give(const std::string& name, const std::string& value);

  bool is_on(const std::string& name) const;

  // For a report on this stream. A variable with a bad value is ignored, and named in `complaints`.
  Options resolve(Stream stream, Strings& complaints) const;

  // What makes nested wrappers behave like this one, in whatever folder they run.
  std::vector<Variable> for_nested_wrappers() const;

 private:
  Strings values(const std::string& name) const;
  std::string value(const std::string& name) const;
  std::string choice(const std::string& name, Strings& complaints) const;

  std::map<std::string, Strings> given_;
};

}  // namespace linkdoctor
