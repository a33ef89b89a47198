#include "diagnosis/audit/export_report.h"

#include "common/paths.h"
#include "common/pattern.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

constexpr size_t most_dll_exports = 65535;

using Lines = std::map<const BinarySymbol*, SourceLine>;

// A listing's own file name says nothing.
std::string name_of_library(const NamedBinary& library) {
  const std::string_view file = file_name(library.path);
  const auto& modules = library.binary.modules;
  const bool is_listing = !modules.empty() && modules.front().architecture.empty();
  return is_listing && !modules.front().soname.empty() ? modules.front().soname : std::string(file);
}

// Of the macros for exporting that the project's headers define: the one that is named after the
// library, or the only one.
std::string macro_in_headers(const std::string& library, Workspace& workspace) {
  const std::string prefix = replace_all(to_upper(library_name(library)), "-", "_") + "_";
  static const Pattern defined(
      R"(#\s*define\s+(\w+)\s+(?:__declspec\s*\(\s*dllexport|__attribute__\s*\(\(\s*visibility\s*\("default))");
  constexpr size_t largest_header = size_t{256} << 10;
  Strings macros;
  for (const std::string& path : workspace.tree().sources) {
    if (!is_header_name(path) || !workspace.budget().allows_file()) continue;
    const std::string text = workspace.text(path, largest_header);
    const auto match = defined.search(text);
    if (!match) continue;
    std::string macro((*match)[1]);
    if (macro.starts_with(prefix)) return macro;
    add_once(macros, macro);
  }
  return macros.size() == 1 ? macros.front() : "";
}

std::string macro_for(const ExportInputs& inputs, const ExportAudit& audit,
                      const Knowledge& knowledge, Workspace& workspace) {
  const Strings names = {
      inputs.library.path, std::string(file_stem(inputs.library.path)),
      inputs.library.binary.modules.empty() ? "" : inputs.library.binary.modules.front().soname};
  for (const std::string& name : names) {
    const Library* library = name.empty() ? nullptr : knowledge.libraries().by_file(name);
    if (library != nullptr && !library->value("export_macro").empty())
      return std::string(library->value("export_macro"));
  }
  // Where the name says nothing, the symbols may.
  for (const auto& [name, scope] : audit.scopes) {
    const Library* library =
        knowledge.libraries().by_symbol(scope.missing.front().first, Platform::gnu);
    if (library != nullptr && !library->value("export_macro").empty())
      return std::string(library->value("export_macro"));
  }
  const std::string own = macro_in_headers(name_of_library(inputs.library), workspace);
  return !own.empty()       ? own
         : audit.is_windows ? "__declspec(dllexport)"
                            : "__attribute__((visibility(\"default\")))";
}

Lines lines_of(const ExportAudit& audit, const Workspace& workspace) {
  std::map<const NamedBinary*, std::vector<const BinarySymbol*>> by_file;
  for (const auto& [name, scope] : audit.scopes) {
    for (const auto& [symbol, where] : scope.missing) by_file[where.file].push_back(where.raw);
  }
  Lines lines;
  for (const auto& [file, symbols] : by_file) {
    Strings names;
    for (const BinarySymbol* symbol : symbols) names.push_back(symbol->name);
    const auto bytes = workspace.files().open(workspace.full(file->path));
    if (!bytes) continue;
    const auto found = source_lines(bytes->view(), names);
    for (size_t i = 0; i < found.size(); ++i) {
      if (const auto& line = found[i])
        lines[symbols[i]] = {workspace.shown(line->file), line->line};
    }
  }
  return lines;
}

std::string class_advice(const ScopeAudit& scope, const ExportInputs& inputs,
                         const ExportAudit& audit, const Phrases& phrases) {
  if (!audit.is_windows) return phrases.say("exports-class-elf");
  if (scope.is_template) return phrases.say("exports-class-template");
  if (!scope.shared_members.empty()) {
    return phrases.say(
        "exports-class-unsafe",
        {{"members", phrases.list(scope.shared_members, scope.shared_members.size())},
         {"users", phrases.list(scope.sharing_users, scope.sharing_users.size())}});
  }
  if (inputs.users.empty()) return phrases.say("exports-class-unknown");
  return scope.other_members == 0 ? phrases.say("exports-class-same")
                                  : phrases.count("exports-class-safe", scope.other_members);
}

class FindingWriter {
 public:
  const ExportInputs& inputs;
  const ExportAudit& audit;
  const Phrases& phrases;
  std::string library;
  std::string macro;
  Lines lines;

  Finding write(const std::string& name, const ScopeAudit& scope) const {
    Finding finding{
        .rule = "export-needed", .cause = "not-exported", .confidence = Confidence::confirmed};
    finding.error_count = scope.missing.size();
    finding.summary = phrases.count(
        "exports-summary", scope.missing.size(),
        {{"library", library}, {"scope", name.empty() ? phrases.say("exports-global") : name}});
    for (const auto& [symbol, where] : scope.missing) {
      finding.symbols.push_back({symbol.name, std::string(without_import_prefix(symbol.mangled))});
      std::string place(file_name(where.file->path));
      if (!where.module->name.empty() && where.module->name != place)
        place += "(" + where.module->name + ")";
      if (const auto found = lines.find(where.raw); found != lines.end()) {
        const std::string number = std::to_string(found->second.line);
        place += ", " + found->second.file + ":" + number;
        if (finding.source.empty()) {
          finding.source = found->second.file;
          finding.source_line = number;
        }
      }
      finding.listing.push_back(symbol.name + "  [" + place + "]");
    }
    // A constructor or destructor is several symbols with one readable name.
    std::sort(finding.listing.begin(), finding.listing.end());
    finding.listing.erase(std::unique(finding.listing.begin(), finding.listing.end()),
                          finding.listing.end());
    const bool is_listed = is_image(*scope.missing.front().second.file);
    finding.evidence = {phrases.say(is_listed ? "exports-evidence-listed" : "exports-evidence")};
    finding.fixes = fixes_for(name, scope);
    return finding;
  }

  std::vector<Fix> fixes_for(const std::string& name, const ScopeAudit& scope) const {
    // A listing shows neither visibility nor dllexport.
    bool is_marked = true;
    bool needs_class = false;
    for (const auto& [symbol, where] : scope.missing) {
      is_marked &= !is_image(*where.file) && !where.module->architecture.empty() &&
                   (audit.is_windows ? where.raw->exported : !where.raw->hidden);
      needs_class |= symbol.is_of_class();
    }
    if (is_marked) return {{phrases.say(audit.is_windows ? "exports-stale" : "exports-script")}};
    if (needs_class)
      return {{phrases.say("exports-mark-class", {{"macro", macro}, {"scope", name}})}};
    std::vector<Fix> fixes = {{phrases.say("exports-mark", {{"macro", macro}})}};
    if (scope.is_class) fixes.push_back({class_advice(scope, inputs, audit, phrases)});
    return fixes;
  }
};

void add_unused(const ExportInputs& inputs, const ExportAudit& audit, const Phrases& phrases,
                Report& report) {
  for (const BinarySymbol* symbol : audit.exports) {
    if (!audit.used_exports.contains(symbol))
      report.listing.push_back("  " + parse_symbol(symbol->name).name);
  }
  std::sort(report.listing.begin(), report.listing.end());
  report.counts["unused"] = report.listing.size();
  report.listing.insert(report.listing.begin(),
                        phrases.count("exports-unused", report.listing.size()));
  if (!inputs.unresolved.empty()) report.notes.push_back(phrases.say("exports-unused-log"));
}

}  // namespace

Report report_exports(const ExportInputs& inputs, const ExportAudit& audit,
                      const ExportChoices& choices, const Knowledge& knowledge,
                      Workspace& workspace) {
  const Phrases& phrases = knowledge.phrases();
  const FindingWriter writer{inputs,
                             audit,
                             phrases,
                             name_of_library(inputs.library),
                             choices.macro.empty() && !audit.scopes.empty()
                                 ? macro_for(inputs, audit, knowledge, workspace)
                                 : choices.macro,
                             lines_of(audit, workspace)};
  Report report;
  report.shows_all = true;
  for (const auto& [name, scope] : audit.scopes)
    report.findings.push_back(writer.write(name, scope));
  const size_t total = audit.export_count + audit.missing_count();
  report.counts = {{"exported", audit.export_count},
                   {"needed", audit.missing_count()},
                   {"limit", most_dll_exports}};
  // Swapped or wrong inputs must not pass for a complete library.
  const bool is_unrelated = audit.used_exports.empty() && audit.already_exported.empty();
  report.notes.push_back(phrases.say(!audit.scopes.empty() ? "exports-count"
                                     : is_unrelated        ? "exports-unrelated"
                                                           : "exports-complete",
                                     {{"library", writer.library},
                                      {"now", std::to_string(audit.export_count)},
                                      {"then", std::to_string(total)}}));
  if (audit.is_windows && total > most_dll_exports)
    report.notes.push_back(phrases.say("exports-over"));
  for (const auto& [key, symbols] : {std::pair("exports-not-defined", &audit.not_defined),
                                     std::pair("exports-already", &audit.already_exported)}) {
    if (symbols->empty()) continue;
    report.notes.push_back(phrases.say(
        key, {{"library", writer.library}, {"symbols", phrases.list(*symbols, symbols->size())}}));
  }
  if (choices.unused) add_unused(inputs, audit, phrases, report);
  return report;
}

}  // namespace linkdoctor
