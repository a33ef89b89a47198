#include <chrono>
#include <optional>
#include <set>
#include <utility>

#include "common/input_error.h"
#include "common/trace.h"
#include "diagnosis/diagnose.h"
#include "diagnosis/inspection/workspace.h"
#include "parsers/messages/log_reader.h"
#include "wrapper/subcommands/invocation.h"
#include "wrapper/subcommands/log_source.h"
#include "wrapper/subcommands/subcommands.h"
#include "wrapper/system/console.h"
#include "wrapper/system/local_files.h"

namespace linkdoctor {
namespace {

// Shows how far a long read has come, on a terminal, and leaves no trace.
class Progress {
 public:
  explicit Progress(const Phrases& phrases) : phrases_(phrases) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  ~Progress() {
    if (is_shown_) write_error("\r\x1b[K");
  }

  void show(std::uint64_t done, std::uint64_t total) {
    if (Clock::now() < next_update_) return;
    next_update_ = Clock::now() + std::chrono::milliseconds(200);
    if (!error_is_terminal()) return;
    const Phrases::Values values = {{"done", std::to_string(done >> 20)},
                                    {"total", std::to_string(total >> 20)}};
    write_error("\rlinkdoctor: " +
                phrases_.say(total > 0 ? "progress" : "progress-unsized", values));
    is_shown_ = true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  const Phrases& phrases_;
  Clock::time_point next_update_ = Clock::now() + std::chrono::milliseconds(500);
  bool is_shown_ = false;
};

// Gathers one report from the logs in each file.
class Explanation {
 public:
  Explanation(Invocation& invocation, bool inspect, bool names_files)
      : invocation_(invocation), inspect_(inspect), names_files_(names_files) {}

  void add_file(const std::string& path) {
    trace("reading " + path);
    file_ = {.path = path};
    const size_t findings_before = report_.findings.size();
    try {
      Progress progress(invocation_.phrases());
      read_logs(path, {[&](std::string_view chunk) { feed(chunk); },
                       [&](const std::string& member) { finish_log(member); },
                       [&](auto done, auto total) { progress.show(done, total); }});
    } catch (const InputError& error) {
      // A download that was cut short may still hold the error.
      if (reader_) finish_log("");
      if (report_.findings.size() == findings_before) throw;
      report_.notes.emplace_back(error.what());
    }
    if (report_.findings.size() > findings_before) return;
    const std::string name = path == "-" ? invocation_.phrases().say("standard-input") : path;
    if (!file_.has_text && !file_.refusal.empty())
      throw InputError(invocation_.phrases().say(file_.refusal, {{"file", name}}));
    if (!file_.refusal.empty()) note(file_.refusal, {{"file", name + ":" + file_.refused_member}});
    if (!file_.has_text) note("empty-log", {{"file", name}});
    if (!file_.first_error.empty()) note("other-failure", file_.first_error);
  }

  Report take() { return std::move(report_); }

 private:
  struct File {
    std::string path;
    bool has_text = false;
    std::string refusal;  // The phrase that says what it holds instead.
    std::string refused_member;
    Phrases::Values first_error;
    std::set<std::string> told;
  };

  void note(std::string_view phrase, const Phrases::Values& values) {
    report_.notes.push_back(invocation_.phrases().say(phrase, values));
  }

  void refuse(const char* phrase, const std::string& member) {
    file_.refusal = phrase;
    file_.refused_member = member;
  }

  void feed(std::string_view chunk) {
    if (!reader_ && !is_program_) {
      is_program_ = starts_with_any(chunk, {"\177ELF", "MZ\x90", "MZx", "!<arch>\n"});
      if (!is_program_)
        reader_.emplace(invocation_.knowledge.catalogs(),
                        ReadOptions{invocation_.options.encoding});
    }
    if (reader_) reader_->feed(chunk);
  }

  void finish_log(const std::string& member) {
    if (std::exchange(is_program_, false)) refuse("not-a-log", member);
    if (!reader_) return;
    const Log log = reader_->finish();
    reader_.reset();
    if (!log.is_text) refuse("not-text", member);
    file_.has_text |= log.is_text;
    const std::string name = member.empty() ? file_.path : file_.path + ":" + member;
    const bool is_named = names_files_ || !member.empty();
    if (log.is_text && !log.first_error.text.empty() && file_.first_error.empty()) {
      file_.first_error = {{"line", std::to_string(log.first_error.number)},
                           {"text", log.first_error.text},
                           {"file", is_named ? name + ": " : ""}};
    }
    Report report = diagnose({invocation_.knowledge, log, inspect_ ? &inspector_ : nullptr, nullptr,
                              invocation_.options.warnings},
                             invocation_.rules);
    for (Finding& finding : report.findings) {
      // GitHub's archives have each job's log twice: whole, and step by step.
      if (!member.empty() && !file_.told.insert(finding.summary + finding.message).second) continue;
      if (is_named) finding.log = name;
      report_.findings.push_back(std::move(finding));
    }
    for (std::string& each : report.notes) add_once(report_.notes, std::move(each));
  }

  Invocation& invocation_;
  bool inspect_;
  bool names_files_;
  Inspector inspector_{local_files()};
  Report report_;
  File file_;
  std::optional<LogReader> reader_;
  bool is_program_ = false;
};

}  // namespace

int run_explain(const ExplainArguments& arguments, const Options& options) {
  Invocation invocation(options);
  invocation.knowledge.load_for_diagnosis();
  Explanation explanation(invocation, arguments.inspect, arguments.logs.size() > 1);
  for (const std::string& path : arguments.logs.empty() ? Strings{"-"} : arguments.logs)
    explanation.add_file(path);
  return invocation.finish(explanation.take());
}

}  // namespace linkdoctor
