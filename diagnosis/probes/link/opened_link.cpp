#include "diagnosis/probes/link/opened_link.h"

#include "common/paths.h"
#include "diagnosis/inspection/loader.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

std::string reference_key(const Symbol& symbol, const Diagnostic& message) {
  return symbol.name + '\n' + symbol.mangled + '\n' +
         std::string(without_member(message.field("origin")));
}

// Which linker is at work: the command may say, and else its messages do.
std::string linker_of(const Step& step) {
  const Command& command = step.command;
  const std::string chosen =
      command.is_linker() ? program_name(command.program) : command.value_of({"-fuse-ld"});
  for (const std::string_view linker : {"lld", "mold", "gold"}) {
    if (contains(chosen, linker)) return std::string(linker);
  }
  for (const Diagnostic& message : step.failure.diagnostics) {
    if (is_one_of(message.tool, {"lld", "mold", "gold", "ld64"}) && is_undefined_symbol(message))
      return message.tool;
  }
  return step.family == ToolFamily::msvc ? "link" : "ld";
}

// The module that failed to load: the one that the message names, or else the wrapped program.
std::string loaded_module(const StepOnDisk& place) {
  const auto& [step, workspace, table, wrapped] = place;
  for (const Diagnostic& message : step.failure.diagnostics) {
    if (!starts_with_any(message.id, {"load-", "dll-", "python-init"})) continue;
    for (const std::string_view path : {std::string_view(step.failure.output),
                                        message.field("module"), message.field("origin")}) {
      if (!path.empty() && workspace.has_file(path)) return std::string(path);
    }
    if (std::string_view name = message.field("symbol"); message.id == "python-init-missing") {
      return strip_prefix(name, "PyInit_") ? find_extension(workspace, name) : "";
    }
    if (wrapped != nullptr && file_name(wrapped->program) == file_name(message.field("module"))) {
      return workspace.files().find_program(wrapped->program);
    }
  }
  return "";
}

}  // namespace

bool is_entry_name(std::string_view name) {
  return is_one_of(name, {"main", "wmain", "WinMain", "wWinMain", "DllMain"}) ||
         name.starts_with("PyInit_");
}

std::unique_ptr<OpenedLink> OpenedLink::open(const StepOnDisk& place) {
  if (!can_read_binaries()) return nullptr;
  auto opened = std::make_unique<OpenedLink>(place.step);
  if (!opened->read_inputs(place)) return nullptr;
  opened->make_context(place.table);
  opened->trace_references();
  return opened;
}

OpenedLink::OpenedLink(const Step& step) : step_(step) {
  for (const Diagnostic& message : step.failure.diagnostics) {
    if (const Symbol* symbol = step.names.symbol(message)) filter_.add(*symbol);
    has_device_errors_ |= message.id.starts_with("device-");
  }
  for (const std::string_view entry : {"main", "wmain", "WinMain", "wWinMain", "DllMain"})
    filter_.add(parse_symbol(entry));
}

BinaryQuery OpenedLink::query() const {
  return {.wanted =
              [this](std::string_view name) {
                return filter_.matches(name) || contains(name, "PyInit_");
              },
          .device_code = has_device_errors_};
}

bool OpenedLink::read_inputs(const StepOnDisk& place) {
  if (step_.command.links()) {
    const auto& inputs =
        link_.emplace(place.workspace, step_.command, step_.family, query()).inputs();
    // If none of its files is here, the command ran somewhere else, or they have been cleaned away.
    return place.is_wrapped() ||
           std::any_of(inputs.begin(), inputs.end(), std::mem_fn(&LinkInput::is_object));
  }
  const std::string module = loaded_module(place);
  if (module.empty()) return false;
  Loader loader(place.workspace);
  Strings paths;
  for (const Dependency& each : loader.resolve(module)) {
    if (each.image != nullptr) paths.push_back(each.image->path);
  }
  link_.emplace(place.workspace, paths, query());
  return true;
}

void OpenedLink::make_context(const LibraryTable& table) {
  const Command& command = step_.command;
  const std::string linker = linker_of(step_);
  const bool is_clang = contains(program_name(command.program), "clang");
  context_.emplace(LinkContext{
      .link = *link_,
      .index = index_.emplace(*link_),
      .places = places_.emplace(*link_),
      .project = project_.emplace(*link_, *places_, step_.names.symbols()),
      .table = table,
      .order_matters = !link_->is_load() && is_one_of(linker, {"ld", "gold"}),
      .reads_gcc_lto = linker != "lld" && !is_clang && !command.has({"-fno-use-linker-plugin"}),
      .reads_bitcode = linker == "lld" || (is_clang && command.has({"-flto"}))});
}

void OpenedLink::trace_references() {
  for (const Diagnostic& message : step_.failure.diagnostics) {
    const Symbol* symbol = step_.names.symbol(message);
    if (symbol == nullptr || references_.contains(reference_key(*symbol, message))) continue;
    Symbol printed = *symbol;
    if (printed.version.empty()) printed.version = message.field("version");
    const std::string_view origin =
        link_->is_load() ? message.field("module") : message.field("origin");
    references_.emplace(reference_key(*symbol, message),
                        index_->trace(printed, origin, message.id.starts_with("device-")));
  }
}

const Reference& OpenedLink::reference(const Diagnostic& message) const {
  return references_.at(reference_key(*step_.names.symbol(message), message));
}

std::vector<const Reference*> OpenedLink::references() const {
  std::vector<const Reference*> all;
  all.reserve(references_.size());
  for (const auto& [key, each] : references_) all.push_back(&each);
  return all;
}

}  // namespace linkdoctor
