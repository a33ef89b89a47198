#include "diagnosis/engine/temporary_objects.h"

#include "common/paths.h"
#include "common/pattern.h"
#include "parsers/commands/command.h"

namespace linkdoctor {
namespace {

std::map<std::string_view, std::string_view> sources_in(const Failure& failure) {
  static const Pattern with_source(R"(([\w.-]+\.o):([^:()]+):)");
  std::map<std::string_view, std::string_view> sources;
  const auto add = [&](std::string_view object, std::string_view source) {
    if (is_temporary_object(object) && is_source_file(source) && !is_temporary_object(source))
      sources.try_emplace(file_name(object), file_name(source));
  };
  for (const Diagnostic& message : failure.diagnostics) {
    add(message.field("origin"), message.field("source"));
    if (!is_temporary_object(message.field("object"))) continue;
    if (const auto match = with_source.search(message.text)) add((*match)[1], (*match)[2]);
  }
  return sources;
}

}  // namespace

std::string_view TemporaryObjects::familiar_name(std::string_view name, const Failure& failure) {
  if (!name.ends_with(".o") || !is_temporary_object(name)) return name;
  const auto [known, is_new] = sources_.try_emplace(&failure);
  if (is_new) known->second = sources_in(failure);
  const auto found = known->second.find(file_name(name));
  return found == known->second.end() ? name : found->second;
}

}  // namespace linkdoctor
