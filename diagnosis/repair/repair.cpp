#include "diagnosis/repair/repair.h"

#include <unordered_set>

#include "common/paths.h"
#include "diagnosis/diagnose.h"
#include "diagnosis/engine/engine.h"
#include "diagnosis/probes/platform.h"
#include "diagnosis/repair/edit.h"
#include "diagnosis/repair/redirect.h"
#include "diagnosis/repair/trials.h"
#include "parsers/commands/rewrite.h"
#include "parsers/messages/log_reader.h"

namespace linkdoctor {
namespace {

constexpr size_t most_layers = 16;

bool has_symbol_errors(const Log& log) {
  return std::any_of(log.failures.begin(), log.failures.end(), [](const Failure& failure) {
    return std::any_of(failure.diagnostics.begin(), failure.diagnostics.end(),
                       [](const Diagnostic& message) {
                         return is_undefined_symbol(message) || message.id == "duplicate-symbol";
                       });
  });
}

const Action* first_action(const Finding& finding) {
  const bool is_sure = finding.confidence != Confidence::possible && !finding.fixes.empty();
  return is_sure && finding.fixes.front().action ? &*finding.fixes.front().action : nullptr;
}

bool share_a_symbol(const Finding& a, const Finding& b) {
  std::unordered_set<std::string_view> names;
  for (const NamedSymbol& symbol : a.symbols) names.insert(symbol.name);
  return std::any_of(b.symbols.begin(), b.symbols.end(),
                     [&](const NamedSymbol& symbol) { return names.contains(symbol.name); });
}

class Repair {
 public:
  Repair(const Situation& situation, RuleSet& rules, const TrialPermit& permit)
      : situation_(situation),
        rules_(rules),
        workspace_(situation.inspector->workspace("")),
        permit_(permit),
        trials_(permit, workspace_),
        command_(*situation.command) {}

  Report run() {
    prepare_to_read(situation_.log);
    report_ = diagnose(situation_, rules_);
    if (has_temporary_inputs(command_)) return report_;
    for (const Finding& finding : report_.findings) mend(finding);
    bool is_clean = false;
    for (size_t layer = 0; is_edited_ && layer < most_layers; ++layer) {
      is_edited_ = false;
      const std::optional<RunResult> result = trials_.run(command_);
      if (!result) {
        offer_untried(layer);
        break;
      }
      if (result->status != 0) {
        take_layer(findings_in(read(result->output)));
      } else {
        check_shared_library();
        is_clean = !is_edited_;
      }
    }
    if (is_clean && !is_refuted_) {
      absorb_consequences();
      offer(true);
    }
    look_past_duplicates();
    if (trials_.ran_out_of_time())
      note_limits({{"verify-time", static_cast<std::uint64_t>(permit_.time.count())}}, phrases(),
                  report_);
    return report_;
  }

 private:
  const Phrases& phrases() const { return situation_.knowledge.phrases(); }

  Log read(const std::string& output) const {
    return read_log(situation_.knowledge.catalogs(), output, {.single_command = true});
  }

  void prepare_to_read(const Log& log) {
    if (has_symbol_errors(log))
      situation_.inspector->compiled_sources = trials_.compile_sources(command_);
    situation_.inspector->budget().restart();
  }

  std::vector<Finding> findings_in(const Log& log) {
    prepare_to_read(log);
    return find_causes({situation_.knowledge, log, situation_.inspector, &command_}, rules_);
  }

  // Two findings may ask for the same change.
  void mend(const Finding& finding) {
    const Action* action = first_action(finding);
    if (action != nullptr && has_item(applied_, *action) && action->name != "move-library") return;
    const Strings before = command_.words;
    if (action != nullptr &&
        apply({*action, finding, situation_.knowledge.libraries(), workspace_}, command_)) {
      applied_.push_back(*action);
      is_edited_ = true;
      const std::unordered_set<std::string_view> old(before.begin(), before.end());
      for (const std::string& word : command_.words) {
        if (!old.contains(word)) additions_.emplace_back(word, *action);
      }
      // The table's word for a library is no proof that this machine has it.
      needs_proof_ |= finding.confidence != Confidence::confirmed && action->name == "link-library";
    } else if (finding.error_count > 0) {
      unmended_.push_back(finding.summary);
    }
  }

  // An error that went away without a change of its own followed from one that we mended.
  void absorb_consequences() {
    std::vector<Finding>& findings = report_.findings;
    const auto is_mended = [&](const Finding& each) { return !has_item(unmended_, each.summary); };
    const auto consequences = std::stable_partition(findings.begin(), findings.end(), is_mended);
    if (consequences == findings.begin()) return;
    for (auto each = consequences; each != findings.end(); ++each) {
      Finding& cause = findings.front();
      cause.error_count += each->error_count;
      cause.lines.insert(cause.lines.end(), each->lines.begin(), each->lines.end());
      cause.symbols.insert(cause.symbols.end(), each->symbols.begin(), each->symbols.end());
      for (const std::string& code : each->codes) add_once(cause.codes, code);
      std::sort(cause.lines.begin(), cause.lines.end());
    }
    findings.erase(consequences, findings.end());
    unmended_.clear();
  }

  // Whether the name is that of an input which the user's command did not have.
  bool is_our_addition(std::string_view name) const {
    const auto names_it = [&](const Command& command) {
      return std::any_of(command.words.begin(), command.words.end(), [&](const std::string& word) {
        return library_name(word) == library_name(name);
      });
    };
    return names_it(command_) && !names_it(*situation_.command);
  }

  bool concerns_our_addition(const Finding& finding) const {
    const auto is_ours = [&](const std::string& name) { return is_our_addition(name); };
    const Action* action = first_action(finding);
    return std::any_of(finding.origins.begin(), finding.origins.end(), is_ours) ||
           (action != nullptr && action->name == "move-library" &&
            is_ours(action->arguments.at("library"))) ||
           std::any_of(command_.words.begin(), command_.words.end(), [&](const std::string& word) {
             return finding.symbols.empty() && contains(finding.message, library_name(word)) &&
                    is_ours(word);
           });
  }

  void drop_first_fix(Finding& finding) {
    finding.fixes.erase(finding.fixes.begin());
    finding.confidence = Confidence::possible;
    finding.evidence.push_back(phrases().say("fix-failed"));
  }

  // A library that is not here is still the right one, but it has to be installed first.
  void put_installing_first(Finding& finding) {
    std::stable_partition(finding.fixes.begin(), finding.fixes.end(), [](const Fix& fix) {
      return fix.action && fix.action->name == "install-package";
    });
    add_once(finding.evidence, phrases().say("fix-lacks-library"));
  }

  // What we added has brought an error of its own.
  void blame_addition(const Finding& later) {
    for (const auto& [word, action] : additions_) {
      const std::string name = library_name(word);
      const auto is_it = [&](const std::string& origin) { return library_name(origin) == name; };
      if (!contains(later.message, name) &&
          std::none_of(later.origins.begin(), later.origins.end(), is_it))
        continue;
      for (Finding& earlier : report_.findings) {
        if (first_action(earlier) == nullptr || *first_action(earlier) != action) continue;
        if (later.cause == "library-not-found") {
          put_installing_first(earlier);
        } else {
          drop_first_fix(earlier);
        }
      }
    }
  }

  // An error that is still there after its fix was made refutes that fix.
  bool repeats_earlier(const Finding& later) {
    for (Finding& earlier : report_.findings) {
      if (later.symbols.empty() ? later.summary != earlier.summary
                                : !share_a_symbol(earlier, later))
        continue;
      const Action* action = first_action(earlier);
      // A missing or unreadable input was only presumed to explain the undefined symbols.
      if (later.cause != earlier.cause && !later.symbols.empty() && action != nullptr &&
          is_one_of(earlier.cause, {"library-not-found", "corrupt-input"})) {
        continue;
      }
      if (action != nullptr && has_item(applied_, *action)) drop_first_fix(earlier);
      return true;
    }
    return false;
  }

  void take_layer(std::vector<Finding> findings) {
    const bool has_order_finding =
        std::any_of(report_.findings.begin(), report_.findings.end(),
                    [](const Finding& each) { return each.cause == "link-order"; });
    for (Finding& finding : findings) {
      // Where we put a library, and what came of adding it, is our doing and not the user's fault.
      const bool is_ours = concerns_our_addition(finding);
      if (finding.cause == "link-order" && (is_ours || has_order_finding)) {
        mend(finding);
      } else if (finding.error_count == 0) {
        continue;
      } else if (is_ours && is_one_of(finding.cause,
                                      {"library-not-found", "duplicate-definition", "unknown"})) {
        unmended_.push_back(finding.summary);
        blame_addition(finding);
      } else if (repeats_earlier(finding)) {
        unmended_.push_back(finding.summary);
      } else {
        mend(finding);
        finding.lines.clear();  // They are lines of an output that the user never saw.
        finding.evidence.push_back(phrases().say("later-layer"));
        report_.findings.push_back(std::move(finding));
      }
    }
  }

  // An ELF shared library links with symbols missing, so it is linked once more with that
  // forbidden. What its host will provide is no fault; what we can place, or brought in ourselves,
  // is.
  void check_shared_library() {
    if (!command_.makes_shared_library() || !command_.links() ||
        platform_of(command_) != Platform::gnu)
      return;
    Command strict = command_;
    append_linker_options(strict, linker_words(strict, {"-z", "defs"}));
    const std::optional<RunResult> result = trials_.run(strict);
    left_undefined_.clear();
    if (!result || result->status == 0) return;
    Log log = read(result->output);
    for (Failure& failure : log.failures) {
      std::erase_if(failure.diagnostics, [](const Diagnostic& each) {
        return starts_with_any(each.field("symbol"), {"Py", "_Py"});
      });
    }
    std::vector<Finding> findings = findings_in(log);
    std::erase_if(findings, [&](const Finding& finding) {
      const bool is_placed =
          finding.confidence == Confidence::confirmed &&
          (first_action(finding) != nullptr || finding.cause != "missing-definition");
      if (is_placed || concerns_our_addition(finding)) return false;
      for (const NamedSymbol& symbol : finding.symbols) left_undefined_.push_back(symbol.name);
      return true;
    });
    const size_t before = unmended_.size();
    take_layer(std::move(findings));
    is_refuted_ = unmended_.size() > before;
  }

  // lld and mold stop at duplicates. If those are for the user to mend, a trial that tolerates them
  // shows what would fail next. That command is never offered.
  void look_past_duplicates() {
    const bool is_stopped =
        std::any_of(report_.findings.begin(), report_.findings.end(), [&](const Finding& each) {
          return each.cause == "duplicate-definition" && has_item(unmended_, each.summary);
        });
    if (!is_stopped || !command_.links() || platform_of(command_) != Platform::gnu) return;
    Command tolerant = command_;
    append_linker_options(tolerant, linker_words(tolerant, {"-z", "muldefs"}));
    const std::optional<RunResult> result = trials_.run(tolerant);
    if (result && result->status != 0) take_layer(findings_in(read(result->output)));
  }

  void offer_untried(size_t layer) {
    if (!needs_proof_ && (layer == 0 || trials_.ran_out_of_time())) offer(false);
  }

  // The trial wrote elsewhere, so it proves nothing about the real outputs.
  void offer(bool verified) {
    const auto is_blocked = [&](const Argument& argument) {
      return (argument.kind == ArgumentKind::output ||
              argument.kind == ArgumentKind::side_output) &&
             !workspace_.why_unwritable(argument.value).empty();
    };
    if (!unmended_.empty() ||
        std::any_of(command_.arguments.begin(), command_.arguments.end(), is_blocked))
      return;
    Command offered = command_;
    drop_caches(offered);
    report_.corrected_command = {offered.argv(), verified, contains(workspace_.directory(), ":/")};
    if (left_undefined_.empty()) return;
    report_.notes.push_back(phrases().say(
        "left-undefined", {{"symbols", phrases().list(left_undefined_, left_undefined_.size())}}));
  }

  const Situation& situation_;
  RuleSet& rules_;
  Workspace& workspace_;
  TrialPermit permit_;
  Trials trials_;
  Command command_;
  Report report_;
  std::vector<Action> applied_;
  std::vector<std::pair<std::string, Action>> additions_;  // Each word, and what added it.
  Strings unmended_;  // The summaries of the findings that no change to the command is for.
  Strings left_undefined_;
  bool is_edited_ = false;   // Since the last trial.
  bool is_refuted_ = false;  // It links, but only because a shared library may lack symbols.
  bool needs_proof_ = false;
};

}  // namespace

Report diagnose_and_repair(const Situation& situation, RuleSet& rules, const TrialPermit& permit) {
  return Repair(situation, rules, permit).run();
}

}  // namespace linkdoctor
