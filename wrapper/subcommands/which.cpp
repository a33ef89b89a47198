#include "common/input_error.h"
#include "diagnosis/audit/providers.h"
#include "diagnosis/diagnose.h"
#include "diagnosis/probes/platform.h"
#include "diagnosis/report/json.h"
#include "diagnosis/report/outline.h"
#include "parsers/commands/words.h"
#include "wrapper/subcommands/binary_input.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/console.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

// The search is that of this system's usual linker, given the user's folders.
Command plain_link(const Strings& directories, const Workspace& workspace) {
  Strings argv = {on_windows ? "link" : "cc"};
  for (const std::string& directory : directories) {
    if (workspace.type(directory) != FileType::directory)
      throw InputError("cannot search '" + inert(directory) + "': it is not a folder");
    argv.push_back((on_windows ? "/libpath:" : "-L") + directory);
  }
  return parse_command(argv);
}

// What the table knows of a symbol that no file here defines.
std::string table_hint(const std::string& name, const Invocation& invocation) {
  const Symbol symbol = parse_symbol(name);
  for (const Platform platform : {on_windows ? Platform::msvc : Platform::gnu, Platform::msvc}) {
    const Library* library = invocation.knowledge.libraries().by_symbol(symbol, platform);
    if (library == nullptr) continue;
    const Phrases& phrases = invocation.phrases();
    Strings parts = {
        phrases.say("which-known", {{"library", std::string(library->value("name"))}})};
    const Strings words = library->link_words(platform);
    if (!words.empty()) parts.push_back(phrases.say("which-link", {{"words", join(words, " ")}}));
    if (platform == Platform::gnu && !library->value("apt").empty()) {
      parts.push_back(
          phrases.say("which-install", {{"package", std::string(library->value("apt"))}}));
    }
    return join(parts, "; ");
  }
  return "";
}

std::string as_text(const std::string& name, const std::vector<Provider>& providers,
                    const Invocation& invocation) {
  const Phrases& phrases = invocation.phrases();
  if (providers.empty()) {
    const std::string hint = table_hint(name, invocation);
    return inert(name + ": " + phrases.say("which-nowhere")) + "\n" +
           (hint.empty() ? "" : "  " + hint + "\n");
  }
  Strings symbols;
  for (const Provider& provider : providers) add_once(symbols, provider.symbol);
  std::string out;
  for (const std::string& symbol : symbols) {
    out += inert(symbol) + "\n";
    for (const Provider& provider : providers) {
      if (provider.symbol != symbol) continue;
      const std::string how =
          !provider.target.empty() ? provider.target
          : provider.link == provider.file
              ? ""
              : phrases.say("which-link", {{"words", quote_word(provider.link, Quoting::posix)}});
      out += "  " + inert(provider.file + (how.empty() ? "" : "  (" + how + ")")) + "\n";
    }
  }
  return out;
}

std::string in_format(const std::string& text, const Invocation& invocation) {
  const Strings rows = split(trim(text), '\n');
  if (invocation.options.format == "github") return invocation.rendered({.listing = rows});
  // Four spaces make a block of code, in which nothing is Markdown.
  return invocation.options.format == "markdown" ? "    " + join(rows, "\n    ") + "\n" : text;
}

}  // namespace

int run_which(const WhichArguments& arguments, const Options& options) {
  require_llvm("which");
  for (const std::string& name : arguments.symbols) {
    if (trim(name).empty()) throw InputError("a symbol's name cannot be empty");
  }
  const Invocation invocation(options);
  Inspector inspector(local_files());
  Workspace& workspace = inspector.workspace("");
  const auto all = find_providers(arguments.symbols, plain_link(arguments.directories, workspace),
                                  workspace, invocation.knowledge.libraries());
  std::string text;
  std::vector<Record> records;
  for (size_t i = 0; i < all.size(); ++i) {
    text += as_text(arguments.symbols[i], all[i], invocation);
    for (const Provider& each : all[i]) {
      records.push_back({{"query", arguments.symbols[i]},
                         {"symbol", each.symbol},
                         {"file", each.file},
                         {"link", each.link},
                         {"target", each.target}});
    }
  }
  write_output(options.format == "json" ? render_json_records("definitions", records)
                                        : in_format(text, invocation));
  Report limits;
  note_limits(inspector.budget().limits(), invocation.phrases(), limits);
  for (const std::string& note : limits.notes) write_error("linkdoctor: " + note + "\n");
  return std::any_of(all.begin(), all.end(),
                     [](const auto& providers) { return providers.empty(); })
             ? 1
             : 0;
}

}  // namespace linkdoctor
