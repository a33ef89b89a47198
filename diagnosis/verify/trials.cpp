#include "diagnosis/verify/trials.h"

#include "common/trace.h"
#include "diagnosis/verify/redirect.h"
#include "parsers/commands/secrets.h"
#include "parsers/commands/words.h"

namespace linkdoctor {

void Trials::spend_time_since(std::chrono::steady_clock::time_point start) {
  time_left_ -=
      std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
}

bool Trials::begin() {
  if (runner_ == nullptr || !folder_.empty()) return runner_ != nullptr;
  const auto start = std::chrono::steady_clock::now();
  ran_out_of_time_ = !runner_->take_turn(time_left_);
  spend_time_since(start);
  if (!ran_out_of_time_) folder_ = runner_->scratch_directory();
  if (folder_.empty()) runner_ = nullptr;
  return runner_ != nullptr;
}

// A command that came in a response file may be too long to go back without one.
Strings Trials::argv_for(const Command& command) {
  constexpr size_t longest_line = 30'000;
  Strings argv = command.argv();
  const std::string path = folder_ + "/arguments.rsp";
  if (command.response_files.empty() || join(argv, " ").size() < longest_line) return argv;
  // Without a byte order mark, MSVC's tools would not read it as UTF-8.
  std::string text = command.is_msvc() ? "\xEF\xBB\xBF" : "";
  for (const std::string& word : command.words) {
    text += command.is_msvc()
                ? quote_word(word, Quoting::windows)
                : '"' + replace_all(replace_all(word, "\\", "\\\\"), "\"", "\\\"") + '"';
    text += command.tool == Tool::msvc_driver ? ' ' : '\n';  // cl's /link ends with its line.
  }
  if (!runner_->write_scratch_file(path, text)) return argv;
  argv.resize(command.launchers.size() + 1);
  if (command.tool == Tool::nvcc) argv.emplace_back("--options-file");
  argv.push_back(command.tool == Tool::nvcc ? path : "@" + path);
  return argv;
}

std::optional<RunResult> Trials::run(const Command& command) {
  // Ask with a stand-in folder first, so that an unsafe command does not wait for a turn.
  if (runner_ == nullptr || !redirected(command, ".", workspace_) || !begin()) return std::nullopt;
  const std::optional<Command> safe = redirected(command, folder_, workspace_);
  if (!safe) return std::nullopt;
  const Strings argv = argv_for(*safe);
  trace("trying " + quote_words(Secrets().masked(argv), Quoting::posix));
  const auto start = std::chrono::steady_clock::now();
  std::optional<RunResult> result =
      time_left_.count() > 0 ? runner_->run(argv, time_left_) : std::nullopt;
  spend_time_since(start);
  ran_out_of_time_ |= !result && time_left_.count() <= 0;
  return result;
}

std::map<std::string, std::string> Trials::compile_sources(const Command& command) {
  std::map<std::string, std::string> objects;
  if (!command.links() || command.is_msvc() || runner_ == nullptr ||
      !redirected(command, ".", workspace_))
    return objects;
  for (const std::string& source : command.values(ArgumentKind::source)) {
    // A bare name, since `run` moves every output into the folder.
    const std::string object = "source" + std::to_string(++objects_made_) + ".o";
    const std::optional<RunResult> result = run(compiling_only(command, source, object));
    if (!result || result->status != 0) return {};
    objects[source] = folder_ + "/" + object;
  }
  return objects;
}

}  // namespace linkdoctor
