// Each form is filed under what will lead to it, so that a line is tried against a few forms and
// never against all: its code, the id that it must follow, or its key. The key is its longest
// literal, squeezed: "undefinedreferenceto" for "undefined reference to `{symbol}'". One pass over
// a line finds all the keys in it.
#include "parsers/messages/catalogs.h"

#include <algorithm>
#include <utility>

#include "common/paths.h"
#include "parsers/messages/forms.h"
#include "parsers/text/utf8.h"

namespace linkdoctor {
namespace {

using Forms = Catalogs::Forms;

std::string_view folder_of(const DataFile& file) {
  return file_name(directory_of(file.path));
}

Role parse_role(const DataNode& node) {
  constexpr std::pair<std::string_view, Role> roles[] = {
      {"error", Role::error},         {"warning", Role::warning}, {"candidate", Role::candidate},
      {"follow-on", Role::follow_on}, {"detail", Role::detail},   {"context", Role::context}};
  for (const auto& [name, role] : roles) {
    if (node.string() == name) return role;
  }
  node.fail("unknown role '" + node.value +
            "'; the roles are error, warning, candidate, follow-on, detail, context");
}

// A second declaration changes the role and adds fields; forms already written keep theirs.
void load_ids(const DataNode& root, Forms& forms) {
  root.allow_only({"format", "ids"});
  for (const DataNode& node : root.at("ids").entries()) {
    node.allow_only({"role", "fields"});
    MessageKind& kind = forms.kinds[node.key];
    kind.id = node.key;
    kind.role = parse_role(node.at("role"));
    for (std::string& field : node.strings_at("fields")) add_once(kind.fields, std::move(field));
  }
}

const MessageKind& declared_kind(const DataNode& node, const Forms& forms) {
  const MessageKind* kind = forms.kind(node.string());
  if (kind == nullptr) node.fail("no ids/ file declares the message id '" + node.value + "'");
  return *kind;
}

bool is_code(std::string_view code) {
  const size_t digits = code.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return digits >= 1 && digits <= 3 && code.size() == digits + 4 &&
         std::all_of(code.begin() + digits, code.end(), is_digit);
}

CatalogEntry parse_entry(const DataNode& node, const DataFile& file, const Forms& forms) {
  node.allow_only({"id", "forms", "code", "set", "weak", "after", "within"});
  CatalogEntry entry{.kind = &declared_kind(node.at("id"), forms),
                     .tool = std::string(folder_of(file)),
                     .code = node.string_at("code"),
                     .built_in = file.built_in,
                     .is_english = file_stem(file.path) == "en"};
  if (!entry.code.empty() && !is_code(entry.code)) {
    node.at("code").fail("'" + entry.code + "' is not a code such as LNK2019 or C1083");
  }
  if (const DataNode* after = node.find("after")) entry.after = declared_kind(*after, forms).id;
  if (const DataNode* within = node.find("within")) {
    if (within->string() != "line" && !entry.kind->has_field(within->value))
      within->fail("'" + entry.kind->id + "' has no field '" + within->value + "'");
    if (!entry.after.empty() || !entry.code.empty())
      within->fail("'within' goes with neither 'after' nor 'code'");
    // Like those with `after`, these forms are kept apart until asked for. No id has braces.
    entry.after = "{" + within->value + "}";
  }
  if (const DataNode* weak = node.find("weak")) entry.weak = weak->boolean();
  if (const DataNode* set = node.find("set")) {
    for (const DataNode& field : set->entries()) {
      if (!entry.kind->has_field(field.key)) {
        field.fail("'" + entry.kind->id + "' has no field '" + field.key + "'");
      }
      entry.set[field.key] = field.string();
    }
  }
  return entry;
}

void add_form(const CatalogEntry& entry, const DataNode& node, Forms& forms) {
  const Form& form = forms.all.emplace_back(entry, node);
  // This compiles the form. The built-in ones are checked by the tests instead.
  if (!entry.built_in && !form.expression_error().empty()) node.fail(form.expression_error());
  if (!entry.after.empty()) {
    forms.by_preceding_id[entry.after].push_back(&form);
    // A translated reason is also looked for in lines that fit no form as they stand.
    if (entry.after != "{reason}" || entry.is_english) return;
  }
  if (!entry.code.empty()) forms.by_code[entry.code].forms.push_back(&form);

  // The tool's name at the start of a form may be printed with .exe.
  std::string_view key = form.key();
  const size_t colon = key.find(':');
  if (colon < 12 && key.size() - colon >= 8) key.remove_prefix(colon);
  if (key.size() >= LiteralSet::shortest_literal) {
    forms.keys.add(key, static_cast<std::uint32_t>(forms.all.size() - 1));
  } else if (entry.code.empty()) {
    forms.keyless.push_back(&form);
  }
}

void load_messages(const DataFile& file, Forms& forms) {
  const DataNode root = parse_data_file(file);
  root.allow_only({"format", "message"});
  for (const DataNode& node : root.tables_at("message")) {
    const CatalogEntry& entry = forms.entries.emplace_back(parse_entry(node, file, forms));
    if (!entry.code.empty()) {
      // The English catalog says what a code alone means.
      auto& entries = forms.by_code[entry.code].entries;
      const auto is_settled = [&](const CatalogEntry* other) { return other->is_english; };
      entries.insert(entry.is_english ? std::find_if_not(entries.begin(), entries.end(), is_settled)
                                      : entries.end(),
                     &entry);
    }
    const DataNode* list = entry.code.empty() ? &node.at("forms") : node.find("forms");
    if (list == nullptr) continue;
    if (list->type != DataNode::Type::array) {
      add_form(entry, *list, forms);
    } else if (list->children.empty() && entry.code.empty()) {
      list->fail("a message without a code needs a form");
    } else {
      for (const DataNode& form : list->children) add_form(entry, form, forms);
    }
  }
}

}  // namespace

bool MessageKind::has_field(std::string_view name) const {
  return has_item(fields, name) ||
         is_one_of(name, {"origin", "source", "source_line", "function", "mangled"});
}

const MessageKind* Forms::kind(std::string_view id) const {
  const auto found = kinds.find(id);
  return found == kinds.end() ? nullptr : &found->second;
}

size_t Forms::familiarity(std::string_view text) const {
  size_t longest = 0;
  for (const std::uint32_t index : keys.ids_in(FoldedLine(text).squeezed)) {
    const std::string_view key = all[index].key();
    if (!is_ascii(key)) longest = std::max(longest, key.size());
  }
  return longest;
}

Catalogs::Catalogs(const std::vector<DataFile>& files) : forms_(std::make_unique<Forms>()) {
  for (const DataFile& file : files) {
    if (folder_of(file) == "ids") load_ids(parse_data_file(file), *forms_);
  }
  for (const DataFile& file : files) {
    if (folder_of(file) != "ids") load_messages(file, *forms_);
  }
}

Catalogs::~Catalogs() = default;

const MessageKind* Catalogs::kind(std::string_view id) const {
  return forms_->kind(id);
}

Strings Catalogs::ids_of_code(std::string_view code) const {
  Strings ids;
  const auto found = forms_->by_code.find(code);
  if (found == forms_->by_code.end()) return ids;
  for (const CatalogEntry* entry : found->second.entries) add_once(ids, entry->kind->id);
  return ids;
}

}  // namespace linkdoctor
