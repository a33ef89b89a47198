// The build's result belongs to the command. While it runs, we only keep an excerpt of its output.
// Afterwards we collect what the wrappers below have left, diagnose what they have not claimed, and
// send it all up or print it. Whatever goes wrong in that part becomes a notice, and we still end
// as the command did. Only an interruption during the diagnosis changes that.
#include "wrapper/wrap/wrap.h"

#include <utility>

#include "common/paths.h"
#include "common/trace.h"
#include "parsers/commands/command.h"
#include "parsers/commands/secrets.h"
#include "parsers/messages/excerpt.h"
#include "wrapper/cli/verbose.h"
#include "wrapper/system/environment.h"
#include "wrapper/system/input_file.h"
#include "wrapper/system/local_files.h"
#include "wrapper/wrap/nesting.h"
#include "wrapper/wrap/recognise.h"
#include "wrapper/wrap/second_process.h"

namespace linkdoctor {
namespace {

using Clock = std::chrono::steady_clock;

std::string notice(const std::string& text) {
  return "linkdoctor: " + Secrets().masked(text) + "\n";
}

// With a shell's statuses: 127 if there is no such program, 126 if it cannot be run.
[[noreturn]] void end_unstarted(const Launch& launch, std::error_code error) {
  const bool missing = error == std::errc::no_such_file_or_directory;
  const std::string& name = launch.argv[0];
  const bool may_be_typo = missing && launch.own_arguments_from > 1 && !contains(name, "/");
  const std::string hint = may_be_typo ? ", nor a subcommand; see linkdoctor --help" : "";
  write_error(notice(name + ": " + (missing ? "no such program" : error.message()) + hint));
  end_like({.status = missing ? 127 : 126});
}

class WrappedCommand {
 public:
  WrappedCommand(Launch launch, const Settings& settings)
      : launch_(std::move(launch)),
        options_(settings.resolve(Stream::error, complaints_)),
        nesting_(options_) {
    for (Variable& variable : settings.for_nested_wrappers()) {
      launch_.variables.push_back(std::move(variable));
    }
    launch_.variables.push_back(nesting_.variable_for_child());
    launch_.is_build_tool = runs_known_tool(launch_.argv);
  }

  Exit run() {
    if (options_.verbose) {
      start_verbose_log(launch_.argv);
      trace("running " + launch_.program + " as: " + join(Secrets().masked(launch_.argv), " "));
    }
    const auto start = Clock::now();
    exit_ = run_transparent(launch_, [this](std::string_view bytes) {
      excerpt_.feed(bytes);
      in_mid_line_ = !bytes.ends_with('\n');
    });
    duration_ = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
    if (exit_.start_error) end_unstarted(launch_, exit_.start_error);
    return exit_;
  }

  void speak() {
    std::vector<Letter> letters = nesting_.collect();
    if (exit_.output_error && !was_interrupted()) {
      write_error(notice("some of the command's output was lost: " + exit_.output_error.message()));
    }
    KeptOutput output = excerpt_.take();
    drop_unshown(letters, output.text, failed());
    const auto is_interrupted = [&] { return was_interrupted() || ended_by_interruption(exit_); };
    if (!is_interrupted() && (failed() || (options_.warnings && !output.text.empty())))
      add_own_letter(std::move(output), letters);
    // Whoever stopped the build wants no more of it, but the report keeps what had failed.
    for (Letter& letter : letters) {
      if (is_interrupted()) letter.text.clear();
    }
    release_interruptions();  // Nothing is left to clean up, and the write may block.
    if (!letters.empty()) nesting_.send(letters, in_mid_line_);
  }

 private:
  bool failed() const { return exit_.status != 0; }

  void add_own_letter(KeptOutput output, std::vector<Letter>& letters) {
    const std::string directory = local_files().current_directory();
    if (is_configure_probe(launch_.argv, directory)) {
      trace("not diagnosed: it is a configure probe");
      return;
    }
    const bool is_silent = trim(output.text).empty();
    EndedCommand ended{launch_.argv, exit_.status, exit_.signal, duration_, std::move(output)};
    for (const Letter& letter : letters)
      ended.claims.insert(ended.claims.end(), letter.claims.begin(), letter.claims.end());
    auto [diagnosis, problem] =
        diagnose_in_second_process(std::move(ended), options_, early_voice());
    if (!problem.empty()) {
      letters.push_back({notice("no diagnosis: " + replace_all(problem, "\n", " ")), failed()});
    } else if (!diagnosis.json_line.empty()) {
      std::string text;
      for (const std::string& complaint : complaints_) text += notice("ignored: " + complaint);
      const std::string& report = options_.report_file;
      letters.push_back({text + diagnosis.text, failed(), is_silent ? "" : diagnosis.first_error,
                         std::move(diagnosis.claims),
                         report.empty() ? "" : join_path(directory, report),
                         std::move(diagnosis.json_line)});
    }
  }

  // Only --verify always lets a trial take long. JSON has to be one document, and an inner wrapper
  // is not heard before the build ends.
  std::function<void(const std::string&)> early_voice() {
    if (options_.verify != Verify::always || options_.format == "json" || !launch_.is_build_tool ||
        !nesting_.is_outermost())
      return nullptr;
    return [this](const std::string& text) {
      nesting_.send({{text}}, std::exchange(in_mid_line_, false));
    };
  }

  Launch launch_;
  Strings complaints_;
  Options options_;
  Nesting nesting_;
  Excerpt excerpt_;
  bool in_mid_line_ = false;
  Exit exit_;
  std::chrono::milliseconds duration_{};
};

}  // namespace

void wrap(Launch launch, const Settings& settings) {
  if (launch.program.empty()) {
    end_unstarted(launch, std::make_error_code(std::errc::no_such_file_or_directory));
  }
  if (means_yes(environment_variable("LINKDOCTOR_DISABLE"))) {
    const Exit exit = run_unobserved(launch);
    if (exit.start_error) end_unstarted(launch, exit.start_error);
    end_like(exit);
  }
  WrappedCommand command(std::move(launch), settings);
  const Exit exit = command.run();
  const bool was_childs_to_handle = was_interrupted();
  try {
    command.speak();
  } catch (const std::exception& error) {
    write_error(notice(std::string("no diagnosis: ") + error.what()));
  }
  // A shell goes on with its script unless the command that it waits for dies of the Ctrl-C.
  end_like(was_interrupted() && !was_childs_to_handle ? exit_by_interruption() : exit);
}

int pass_on_warning() {
  const Letter letter{InputFile("-").read_all()};
  Options options;
  Nesting(options).send({letter});
  return 0;
}

}  // namespace linkdoctor
