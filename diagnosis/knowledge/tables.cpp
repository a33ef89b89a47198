#include "diagnosis/knowledge/tables.h"

#include "common/glob.h"

namespace linkdoctor {

Pattern read_pattern(const DataNode& entry, const DataFile& file, std::string expression) {
  Pattern pattern(std::move(expression));
  if (!file.built_in && !pattern.error().empty()) entry.fail("bad expression: " + pattern.error());
  return pattern;
}

CodeTable::CodeTable(const std::vector<DataFile>& files) {
  for (const DataFile& file : files) {
    const DataNode root = parse_data_file(file);
    for (const DataNode& entry : root.entries()) {
      if (entry.key == "format") continue;
      entry.allow_only({"cause", "meaning", "advice"});
      const DataNode& cause = entry.at("cause");
      const std::optional<Cause> known = value_named<Cause>(cause.string());
      if (!known) cause.fail("unknown cause '" + cause.string() + "'");
      CodeMeaning code{*known, Wording::read(entry.at("meaning"))};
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
      if (find_action_kind(entry.key) == nullptr) entry.fail("unknown action '" + entry.key + "'");
      ActionWording action;
      for (const DataNode& key : entry.entries()) {
        if (key.key == "text") {
          action.text = Wording::read(key);
        } else {
          action.snippets[key.key] = key.strings();
        }
      }
      actions[entry.key] = std::move(action);
    }
  }
}

const ActionWording& ActionTable::of(const Action& action) const {
  static const ActionWording none;
  const auto found = actions.find(kind_of(action).name);
  return found == actions.end() ? none : found->second;
}

}  // namespace linkdoctor
