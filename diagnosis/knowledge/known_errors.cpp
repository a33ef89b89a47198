#include "diagnosis/knowledge/known_errors.h"

#include "diagnosis/knowledge/tables.h"

namespace linkdoctor {
namespace {

KnownErrorRow read_row(const DataNode& node, const DataFile& file) {
  node.allow_only(
      {"kind", "message", "fields", "line", "echo", "version", "advice", "other_advice"});
  KnownErrorRow row{.kind = node.at("kind").choice<KnownError>(),
                    .messages = node.at("message").strings(),
                    .version = node.string_at("version")};
  if (const DataNode* fields = node.find("fields")) {
    for (const DataNode& field : fields->entries())
      row.fields.emplace_back(field.key, read_pattern(field, file, field.string()));
  }
  if (const DataNode* line = node.find("line"))
    row.line = read_pattern(*line, file, line->string());
  if (const DataNode* echo = node.find("echo"))
    row.echo = read_pattern(*echo, file, echo->string());
  if (const DataNode* advice = node.find("advice")) row.advice = Wording::read(*advice);
  if (const DataNode* advice = node.find("other_advice")) row.other_advice = Wording::read(*advice);
  return row;
}

bool fits(const KnownErrorRow& row, const Diagnostic& message) {
  const auto matches = [&](const auto& field) {
    return field.second.found_in(message.field(field.first));
  };
  if (!has_item(row.messages, message.id) ||
      !std::all_of(row.fields.begin(), row.fields.end(), matches))
    return false;
  if (!row.line && !row.echo) return true;
  return (row.line && row.line->found_in(message.text)) ||
         (row.echo && row.echo->found_in(join(message.details, "\n")));
}

}  // namespace

KnownErrorTable::KnownErrorTable(const std::vector<DataFile>& files) {
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const DataNode root = parse_data_file(*file);
    root.allow_only({"format", "error"});
    for (const DataNode& node : root.tables_at("error")) rows.push_back(read_row(node, *file));
  }
}

const KnownErrorRow* KnownErrorTable::find(const Diagnostic& message) const {
  for (const KnownErrorRow& row : rows) {
    if (fits(row, message)) return &row;
  }
  return nullptr;
}

}  // namespace linkdoctor
