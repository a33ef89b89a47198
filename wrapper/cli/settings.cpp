#include "wrapper/cli/settings.h"

#include <optional>

#include "common/input_error.h"
#include "common/paths.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

// A value name with bars in it lists the choices.
constexpr CommonOption option_table[] = {
    {"lang", "LINKDOCTOR_LANG", "en|ko|zh-CN", "language of the report; default from the locale"},
    {"format", "LINKDOCTOR_FORMAT", "text|json|markdown|github", "form of the report"},
    {"report", "LINKDOCTOR_REPORT", "FILE", "also append one line of JSON per failed command"},
    {"verify", "LINKDOCTOR_VERIFY", "auto|always|never",
     "try a wrapped command's fix in a temporary folder; auto: if it failed within 2 s"},
    {"warnings", "LINKDOCTOR_WARNINGS", nullptr, "also diagnose a build that only warned"},
    {"rules", "LINKDOCTOR_RULES", "DIR", "load your own rules too; may be repeated"},
    {"encoding", "LINKDOCTOR_ENCODING", "NAME", "encoding of the output or log; default detected"},
    {"color", "LINKDOCTOR_COLOR", "auto|always|never",
     "auto: on a terminal, unless NO_COLOR is set"},
    {"verbose", "LINKDOCTOR_VERBOSE", nullptr, "log each step to standard error"},
};

// Takes locale names too: ko_KR.UTF-8, zh_CN, zh-Hans.
std::optional<std::string> language_of(std::string_view locale) {
  const std::string language = to_lower(locale.substr(0, locale.find_first_of("_-.@")));
  if (language == "zh") return "zh-CN";
  if (is_one_of(language, {"en", "ko"})) return language;
  return std::nullopt;
}

// The value in its usual spelling, if the option takes it.
std::optional<std::string> accepted(const CommonOption& option, const std::string& value) {
  if (option.value_name == nullptr || !contains(option.value_name, "|")) return value;
  if (option.name == std::string_view("lang")) return language_of(value);
  if (has_item(split(option.value_name, '|'), to_lower(value))) return to_lower(value);
  return std::nullopt;
}

std::string refusal(const std::string& source, const CommonOption& option,
                    const std::string& value) {
  return source + " takes " + replace_all(option.value_name, "|", ", ") + "; not '" + value + "'";
}

}  // namespace

std::span<const CommonOption> common_options() {
  return option_table;
}

const CommonOption* find_common_option(std::string_view name) {
  for (const CommonOption& option : option_table) {
    if (option.name == name) return &option;
  }
  return nullptr;
}

bool means_yes(std::string_view value) {
  return !is_one_of(to_lower(value), {"", "0", "false", "no", "off"});
}

void Settings::give(const std::string& name, const std::string& value) {
  const CommonOption& option = *find_common_option(name);
  const auto usual = accepted(option, value);
  if (!usual) throw InputError(refusal("--" + name, option, value));
  given_[name].push_back(*usual);
}

Strings Settings::values(const std::string& name) const {
  if (const auto found = given_.find(name); found != given_.end()) return found->second;
  const std::string text = environment_variable(find_common_option(name)->variable);
  if (name == "rules") return split(text, path_list_separator);
  return text.empty() ? Strings() : Strings{text};
}

std::string Settings::value(const std::string& name) const {
  const Strings all = values(name);
  return all.empty() ? std::string() : all.back();
}

bool Settings::is_on(const std::string& name) const {
  return means_yes(value(name));
}

std::string Settings::choice(const std::string& name, Strings& complaints) const {
  const std::string text = value(name);
  if (text.empty()) return {};
  const CommonOption& option = *find_common_option(name);
  const auto usual = accepted(option, text);
  if (!usual) complaints.push_back(refusal(option.variable, option, text));
  return usual.value_or("");
}

Options Settings::resolve(Stream stream, Strings& complaints) const {
  Options options;
  options.language = choice("lang", complaints);
  if (options.language.empty()) options.language = language_of(system_language()).value_or("en");
  if (std::string format = choice("format", complaints); !format.empty()) options.format = format;
  const std::string verify = choice("verify", complaints);
  if (verify == "always") options.verify = Verify::always;
  if (verify == "never") options.verify = Verify::never;
  options.report_file = value("report");
  options.warnings = is_on("warnings");
  options.rule_directories = values("rules");
  options.encoding = value("encoding");
  options.verbose = is_on("verbose");

  const std::string color = choice("color", complaints);
  options.color =
      color != "never" &&
      ((shows_color(stream) && environment_variable("NO_COLOR").empty()) || color == "always");
  if (const size_t width = terminal_width(stream).value_or(0); width != 0) options.width = width;
  return options;
}

std::vector<Variable> Settings::for_nested_wrappers() const {
  std::vector<Variable> variables;
  for (const CommonOption& option : option_table) {
    const bool names_files = is_one_of(option.name, {"report", "rules"});
    if (!names_files && !given_.contains(option.name)) continue;
    Strings all = values(option.name);
    if (all.empty()) continue;
    for (std::string& item : all) {
      if (names_files && !item.empty()) item = join_path(local_files().current_directory(), item);
    }
    const bool is_list = option.name == std::string_view("rules");
    variables.push_back(
        {option.variable, is_list ? join(all, {&path_list_separator, 1}) : all.back()});
  }
  return variables;
}

}  // namespace linkdoctor
