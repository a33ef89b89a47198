#include "diagnosis/inspection/input_problem.h"

#include "common/paths.h"
#include "diagnosis/inspection/flavours.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

// Git on Windows, and zip, turn a symbolic link into a text file that holds its target's name.
std::string flattened_target(const Workspace& workspace, std::string path) {
  constexpr size_t longest_chain = 8;
  constexpr size_t longest_name = 1024;
  for (size_t i = 0; i < longest_chain; ++i) {
    const std::string text = workspace.text(path, longest_name);
    path = join_path(directory_of(path), trim(text));
    if (trim(text).empty() || contains(text, std::string_view("\0", 1)) ||
        !workspace.has_file(path))
      return "";
    if (workspace.read_header(path).kind != BinaryKind::text) return path;
  }
  return "";
}

bool has_lto(const Binary& binary, Lto kind) {
  return std::any_of(binary.modules.begin(), binary.modules.end(),
                     [&](const Module& module) { return module.lto == kind; });
}

InputProblem problem_of_contents(const LinkInput& input, const Evidence& evidence) {
  const Binary& binary = input.binary;
  const Link& link = evidence.link;
  if (!link.fits(binary)) return {"wrong-architecture", describe_target(binary.modules.front())};
  if (binary.kind == BinaryKind::shared_library && link.platform() == Platform::msvc &&
      !link.is_load())
    return {"dll"};
  if (binary.kind == BinaryKind::executable && !link.is_load()) return {"program"};
  if (!evidence.reads_gcc_lto && has_lto(binary, Lto::gcc_slim)) return {"gcc-lto"};
  if (!evidence.reads_bitcode && has_lto(binary, Lto::llvm)) return {"bitcode"};
  if (input.is_archive() && binary.modules.empty() && !binary.other_members.empty()) {
    return {"foreign-members", binary.other_members.front()};
  }
  if (input.is_archive() && !binary.has_index && !binary.modules.empty()) return {"no-index"};
  return {};
}

std::string import_library_of(const LinkInput& dll, const Evidence& evidence) {
  for (const Place& place : evidence.places.nearby()) {
    const Binary header = evidence.link.workspace().read(
        place.path, {.wanted = [](std::string_view) { return false; }});
    if (header.kind != BinaryKind::import_library || !evidence.link.fits(header)) continue;
    for (const Module& module : header.modules) {
      if (equals_ignoring_case(module.soname, file_name(dll.path))) return place.path;
    }
  }
  return "";
}

}  // namespace

InputProblem problem_of(const LinkInput& input, const Evidence& evidence) {
  if (input.path.empty() || !can_read_binaries()) return {};
  const Workspace& workspace = evidence.link.workspace();
  const FileType type = workspace.type(input.path);
  if (type == FileType::broken_link) return {"broken-link"};
  if (type != FileType::regular) return {"not-a-file"};
  const Binary& binary = input.binary;
  if (!binary.damage.empty()) {
    return {binary.kind == BinaryKind::thin_archive ? "thin-archive" : "damaged", binary.damage};
  }
  // Resource and definition files are inputs too, and we do not read those.
  const bool should_be_binary =
      !is_one_of(file_extension(input.path), {".res", ".def", ".ld", ".lds", ".tbd", ".exp"});
  switch (binary.kind) {
    case BinaryKind::lfs_pointer:
      return {"lfs-pointer"};
    case BinaryKind::empty:
      return {"empty"};
    case BinaryKind::text: {
      const std::string target = flattened_target(workspace, input.path);
      if (!target.empty()) return {"flattened-link", target};
      return {should_be_binary ? "text" : ""};
    }
    case BinaryKind::unknown:
      return {should_be_binary ? "unrecognised" : ""};
    default:
      return problem_of_contents(input, evidence);
  }
}

std::string replacement_for(const LinkInput& input, const InputProblem& problem,
                            const Evidence& evidence) {
  if (problem.name == "flattened-link") return problem.detail;
  if (problem.name == "dll") return import_library_of(input, evidence);
  if (is_one_of(problem.name, {"no-index", "gcc-lto", "bitcode"})) return "";
  // What a spoiled file held is not known, so only the project's own copy of a library will do.
  const bool is_spoiled = is_one_of(
      problem.name, {"lfs-pointer", "empty", "damaged", "text", "unrecognised", "program"});
  const std::string flavour = is_spoiled && is_object_name(input.path)
                                  ? ""
                                  : find_flavour(evidence.link, evidence.places, input);
  return is_spoiled && !flavour.empty() && evidence.places.is_system_file(flavour) ? "" : flavour;
}

}  // namespace linkdoctor
