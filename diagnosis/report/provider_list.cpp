#include "diagnosis/report/provider_list.h"

#include "diagnosis/report/inert.h"
#include "diagnosis/report/json.h"
#include "parsers/commands/words.h"

namespace linkdoctor {
namespace {

std::string as_text(const SymbolSearch& search, const Language& language) {
  const std::vector<Provider>& providers = search.providers;
  if (providers.empty()) {
    Strings hints;
    for (const Text& hint : search.hints) hints.push_back(language.word(hint));
    return inert(search.query + ": " + language.say("which-nowhere")) + "\n" +
           (hints.empty() ? "" : "  " + inert(join(hints, "; ")) + "\n");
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
              : language.say("which-link", {{"words", quote_word(provider.link, Quoting::posix)}});
      out += "  " + inert(provider.file + (how.empty() ? "" : "  (" + how + ")")) + "\n";
    }
  }
  return out;
}

}  // namespace

std::string providers_as_text(const std::vector<SymbolSearch>& searches, const Language& language) {
  std::string text;
  for (const SymbolSearch& search : searches) text += as_text(search, language);
  return text;
}

std::string providers_as_json(const std::vector<SymbolSearch>& searches) {
  std::vector<Record> records;
  for (const SymbolSearch& search : searches) {
    for (const Provider& each : search.providers)
      records.push_back({{"query", search.query},
                         {"symbol", each.symbol},
                         {"file", each.file},
                         {"link", each.link},
                         {"target", each.target}});
  }
  return render_json_records("definitions", records);
}

}  // namespace linkdoctor
