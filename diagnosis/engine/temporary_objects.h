#pragma once

#include <map>
#include <string_view>

#include "parsers/messages/log.h"

namespace linkdoctor {

// Nobody knows a driver's /tmp/ccAbCdEf.o, so it goes by the name of its source.
class TemporaryObjects {
 public:
  // Any other name is returned as it is.
  std::string_view familiar_name(std::string_view name, const Failure& failure);

 private:
  std::map<const Failure*, std::map<std::string_view, std::string_view>> sources_;
};

}  // namespace linkdoctor
