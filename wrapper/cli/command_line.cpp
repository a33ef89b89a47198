#include "wrapper/cli/command_line.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/positional_options.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <map>
#include <sstream>

#include "common/input_error.h"
#include "wrapper/cli/help.h"
#include "wrapper/cli/verbose.h"
#include "wrapper/subcommands/subcommands.h"

namespace linkdoctor {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

// --color is the one option whose value may be left out.
bool is_color_choice(const Strings& words, size_t index) {
  return index < words.size() && is_one_of(words[index], {"auto", "always", "never"});
}

Strings with_color_values(const Strings& words) {
  Strings result;
  bool options_ended = false;
  for (size_t i = 0; i < words.size(); ++i) {
    options_ended = options_ended || words[i] == "--";
    const bool bare = !options_ended && words[i] == "--color" && !is_color_choice(words, i + 1);
    result.push_back(bare ? "--color=always" : words[i]);
  }
  return result;
}

po::typed_value<Strings>* takes(const char* value_name) {
  return po::value<Strings>()->value_name(value_name);
}

po::options_description describe_common_options() {
  po::options_description options("Options", help_width, help_width / 2);
  for (const CommonOption& option : common_options()) {
    const std::string help = std::string(option.help) + " [" + option.variable + "]";
    if (option.value_name != nullptr) {
      options.add_options()(option.name, takes(option.value_name), help.c_str());
    } else {
      options.add_options()(option.name, help.c_str());
    }
  }
  options.add_options()("help,h", "show this help")("version", "show the version");
  return options;
}

po::options_description describe_own_options(std::string_view subcommand) {
  po::options_description options("Options of " + std::string(subcommand), help_width);
  auto add = options.add_options();
  if (subcommand == "explain") {
    add("inspect", "read the files that the log names; for a log made on this machine");
  } else if (subcommand == "which") {
    add("directory,L", takes("DIR"), "search this folder first; may be repeated");
  } else if (subcommand == "exports") {
    add("objects", takes("FILE...")->multitoken(), "the objects or archive it was built from");
    add("users", takes("FILE...")->multitoken(), "its users' objects, or their failed link's log");
    add("macro", takes("NAME"), "the export macro to suggest");
    add("emit", takes("def|version-script"), "print a file for the linker in place of the report");
    add("unused", "also list the exports that no user needs");
  } else if (subcommand == "check") {
    add("python", takes("PROGRAM"), "the interpreter that will import the extension");
    add("with", takes("LIBRARY"), "count this library as loaded already; may be repeated");
    add("tree", "show the tree of dependencies");
  }
  return options;
}

class ParsedWords {
 public:
  ParsedWords(const Strings& words, const po::options_description& options) {
    // Without guessing, a new option cannot change what an old command line means.
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
      po::command_line_parser parser(with_color_values(words));
      for (const po::option& option : parser.options(options).style(style).run().options) {
        Strings& values = values_[option.string_key];
        values.insert(values.end(), option.value.begin(), option.value.end());
      }
    } catch (const po::error& error) {
      throw InputError(error.what() + std::string("; see --help"));
    }
  }

  bool has(const std::string& name) const { return values_.contains(name); }
  Strings all(const std::string& name) const { return has(name) ? values_.at(name) : Strings(); }
  std::string last(const std::string& name) const { return has(name) ? all(name).back() : ""; }
  Strings operands() const { return all(""); }

  Settings settings() const {
    Settings settings;
    for (const CommonOption& option : common_options()) {
      if (option.value_name == nullptr && has(option.name)) settings.give(option.name, "1");
      for (const std::string& value : all(option.name)) settings.give(option.name, value);
    }
    return settings;
  }

 private:
  std::map<std::string, Strings> values_;
};

// Nothing if the words ask for help or the version, which is then printed.
std::optional<ParsedWords> parse(const Strings& words, std::string_view subcommand) {
  const po::options_description own = describe_own_options(subcommand);
  const po::options_description common = describe_common_options();
  po::options_description all;
  ParsedWords parsed(words, all.add(own).add(common));
  if (parsed.has("help")) {
    std::ostringstream text;
    text << (subcommand.empty() ? general_help() : subcommand_help(subcommand)) << '\n';
    if (!own.options().empty()) text << own << '\n';
    text << common;
    write_output(text.str());
  } else if (parsed.has("version")) {
    write_output("linkdoctor " LINKDOCTOR_VERSION "\n");
  } else {
    return parsed;
  }
  return std::nullopt;
}

void expect(bool holds, std::string_view subcommand, std::string_view need) {
  if (holds) return;
  const std::string name(subcommand);
  throw InputError(name + " " + std::string(need) + "; see linkdoctor " + name + " --help");
}

ExportsArguments exports_arguments(const ParsedWords& parsed) {
  const Strings operands = parsed.operands();
  expect(operands.size() == 1, "exports", "takes one LIBRARY, before --objects and --users");
  expect(!parsed.has("emit") || is_one_of(parsed.last("emit"), {"def", "version-script"}),
         "exports", "can --emit def or version-script");
  expect(parsed.has("users") && (parsed.has("objects") || parsed.has("unused")), "exports",
         "needs --objects, which the library was built from, and --users");
  return {.library = operands[0],
          .objects = parsed.all("objects"),
          .users = parsed.all("users"),
          .macro = parsed.last("macro"),
          .emit = parsed.last("emit"),
          .unused = parsed.has("unused")};
}

int dispatch(std::string_view name, const ParsedWords& parsed, const Options& options) {
  const Strings operands = parsed.operands();
  if (name == "explain") return run_explain({operands, parsed.has("inspect")}, options);
  if (name == "exports") return run_exports(exports_arguments(parsed), options);
  if (name == "which") {
    expect(!operands.empty(), name, "needs a SYMBOL");
    return run_which({operands, parsed.all("directory")}, options);
  }
  if (name == "check") {
    expect(!operands.empty(), name, "needs a MODULE");
    return run_check({operands, parsed.last("python"), parsed.all("with"), parsed.has("tree")},
                     options);
  }
  expect(operands.size() <= 1, name, "takes one name at most");
  return run_rules({operands.empty() ? "" : operands[0]}, options);
}

}  // namespace

bool is_subcommand(std::string_view word) {
  return !subcommand_help(word).empty();
}

size_t end_of_options(const Strings& arguments) {
  size_t index = 1;
  while (index < arguments.size() && arguments[index].starts_with('-') &&
         arguments[index] != "--") {
    std::string_view name = arguments[index++];
    const CommonOption* option = strip_prefix(name, "--") ? find_common_option(name) : nullptr;
    const bool takes_next = option != nullptr && option->value_name != nullptr &&
                            (name != "color" || is_color_choice(arguments, index));
    if (takes_next && index < arguments.size()) ++index;
  }
  return index;
}

std::optional<Settings> parse_wrapper_options(const Strings& words) {
  const auto parsed = parse(words, "");
  if (!parsed) return std::nullopt;
  if (!parsed->operands().empty()) throw InputError("'-' is not a command; see --help");
  return parsed->settings();
}

int run_subcommand(std::string_view name, const Strings& words) {
  const auto parsed = parse(words, name);
  if (!parsed) return 0;
  Strings complaints;
  const Options options = parsed->settings().resolve(Stream::output, complaints);
  if (!complaints.empty()) throw InputError(complaints[0]);
  if (options.verbose) start_verbose_log();
  return dispatch(name, *parsed, options);
}

}  // namespace linkdoctor
