#include "common/input_error.h"
#include "diagnosis/report/inert.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/console.h"

namespace linkdoctor {

int run_rules(const RulesArguments& arguments, const Options& options) {
  Invocation& invocation = Invocation::begin(options);
  const auto page = invocation.reporter.rule_page(invocation.rules, arguments.name);
  if (!page) {
    throw InputError("there is no rule, cause or code named '" + inert(arguments.name) +
                     "'; `linkdoctor rules` lists the rules");
  }
  write_output(*page);
  return 0;
}

}  // namespace linkdoctor
