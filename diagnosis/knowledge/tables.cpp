#include "diagnosis/knowledge/tables.h"

#include "common/glob.h"

namespace linkdoctor {
namespace {

Pattern read_pattern(const DataNode& entry, const DataFile& file, std::string expression) {
  Pattern pattern(std::move(expression));
  if (!file.built_in && !pattern.error().empty()) entry.fail("bad expression: " + pattern.error());
  return pattern;
}

}  // namespace

const Strings& cause_names() {
  static const Strings names = split(
      "missing-library library-not-found link-order missing-definition missing-instantiation "
      "signature-mismatch language-linkage not-exported wrong-import version-mismatch abi-mismatch "
      "runtime-mismatch architecture-mismatch duplicate-definition entry-point needs-pic "
      "size-limit "
      "output-blocked out-of-memory corrupt-input toolchain-setup bad-option missing-header "
      "host-device-call host-iterator device-link gpu-architecture host-compiler device-resources "
      "load-failure stale-build unknown",
      ' ');
  return names;
}

CodeTable::CodeTable(const std::vector<DataFile>& files) {
  for (const DataFile& file : files) {
    const DataNode root = parse_data_file(file);
    for (const DataNode& entry : root.entries()) {
      if (entry.key == "format") continue;
      entry.allow_only({"cause", "meaning", "advice"});
      CodeMeaning code{entry.at("cause").string(), Wording::read(entry.at("meaning"))};
      if (!has_item(cause_names(), code.cause))
        entry.at("cause").fail("unknown cause '" + code.cause + "'");
      if (const DataNode* advice = entry.find("advice")) code.advice = Wording::read(*advice);
      codes[entry.key] = std::move(code);
    }
  }
}

IntrinsicTable::IntrinsicTable(const std::vector<DataFile>& files) {
  // The first entry that fits is used, so the user's files go first.
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const DataNode root = parse_data_file(*file);
    for (const DataNode& entry : root.tables_at("intrinsic")) {
      entry.allow_only({"names", "architecture", "arguments"});
      entries_.push_back({entry.at("names").strings(), entry.at("architecture").integer(),
                          read_pattern(entry, *file, entry.string_at("arguments"))});
    }
  }
}

std::optional<long> IntrinsicTable::architecture(std::string_view name,
                                                 std::string_view arguments) const {
  for (const Entry& entry : entries_) {
    const bool is_named =
        std::any_of(entry.names.begin(), entry.names.end(),
                    [&](const std::string& glob) { return glob_matches(glob, name); });
    if (is_named && entry.arguments.found_in(arguments)) return entry.architecture;
  }
  return std::nullopt;
}

OptionTable::OptionTable(const std::vector<DataFile>& files) {
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const DataNode root = parse_data_file(*file);
    for (const DataNode& entry : root.tables_at("option")) {
      entry.allow_only({"match", "rejected_by", "meant_for", "replacement", "droppable"});
      const DataNode* droppable = entry.find("droppable");
      entries_.push_back({read_pattern(entry, *file, "^(?:" + entry.at("match").string() + ")$"),
                          entry.at("rejected_by").strings(),
                          {entry.string_at("meant_for"), entry.string_at("replacement"),
                           droppable != nullptr && droppable->boolean()}});
    }
  }
}

std::optional<OptionAdvice> OptionTable::advice(std::string_view option,
                                                std::string_view rejected_by) const {
  for (const Entry& entry : entries_) {
    if (!has_item(entry.rejected_by, rejected_by) || !entry.match.found_in(option)) continue;
    OptionAdvice advice = entry.advice;
    advice.replacement = entry.match.replace_all(std::string(option), advice.replacement);
    return advice;
  }
  return std::nullopt;
}

ActionTable::ActionTable(const std::vector<DataFile>& files) {
  for (const DataFile& file : files) {
    const DataNode root = parse_data_file(file);
    for (const DataNode& entry : root.entries()) {
      if (entry.key == "format") continue;
      ActionKind action;
      for (const DataNode& key : entry.entries()) {
        if (key.key == "arguments") {
          action.arguments = key.strings();
        } else if (key.key == "text") {
          action.text = Wording::read(key);
        } else {
          action.snippets[key.key] = key.strings();
        }
      }
      actions[entry.key] = std::move(action);
    }
  }
}

}  // namespace linkdoctor
