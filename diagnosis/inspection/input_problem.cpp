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

InputProblem problem_of_contents(const LinkInput& input, const LinkContext& context) {
  const Binary& binary = input.binary;
  const Link& link = context.link;
  if (!link.fits(binary))
    return {InputFault::wrong_architecture, describe_target(binary.modules.front())};
  if (binary.kind == BinaryKind::shared_library && link.family() == ToolFamily::msvc &&
      !link.is_load())
    return {InputFault::dll};
  if (binary.kind == BinaryKind::executable && !link.is_load()) return {InputFault::program};
  if (!context.reads_gcc_lto && has_lto(binary, Lto::gcc_slim)) return {InputFault::gcc_lto};
  if (!context.reads_bitcode && has_lto(binary, Lto::llvm)) return {InputFault::bitcode};
  if (input.is_archive() && binary.modules.empty() && !binary.other_members.empty()) {
    return {InputFault::foreign_members, binary.other_members.front()};
  }
  if (input.is_archive() && !binary.has_index && !binary.modules.empty())
    return {InputFault::no_index};
  return {};
}

std::string import_library_of(const LinkInput& dll, const LinkContext& context) {
  for (const Place& place : context.places.nearby()) {
    const Binary header = context.link.workspace().read(
        place.path, {.wanted = [](std::string_view) { return false; }});
    if (header.kind != BinaryKind::import_library || !context.link.fits(header)) continue;
    for (const Module& module : header.modules) {
      if (equals_ignoring_case(module.soname, file_name(dll.path))) return place.path;
    }
  }
  return "";
}

}  // namespace

InputProblem problem_of(const LinkInput& input, const LinkContext& context) {
  if (input.path.empty() || !can_read_binaries()) return {};
  const Workspace& workspace = context.link.workspace();
  const FileType type = workspace.type(input.path);
  if (type == FileType::broken_link) return {InputFault::broken_link};
  if (type != FileType::regular) return {InputFault::not_a_file};
  const Binary& binary = input.binary;
  if (!binary.damage.empty()) {
    return {
        binary.kind == BinaryKind::thin_archive ? InputFault::thin_archive : InputFault::damaged,
        binary.damage};
  }
  // Resource and definition files are inputs too, and we do not read those.
  const bool should_be_binary =
      !is_one_of(file_extension(input.path), {".res", ".def", ".ld", ".lds", ".tbd", ".exp"});
  switch (binary.kind) {
    case BinaryKind::lfs_pointer:
      return {InputFault::lfs_pointer};
    case BinaryKind::empty:
      return {InputFault::empty};
    case BinaryKind::text: {
      const std::string target = flattened_target(workspace, input.path);
      if (!target.empty()) return {InputFault::flattened_link, target};
      return {should_be_binary ? InputFault::text : InputFault::none};
    }
    case BinaryKind::unknown:
      return {should_be_binary ? InputFault::unrecognised : InputFault::none};
    default:
      return problem_of_contents(input, context);
  }
}

std::string replacement_for(const LinkInput& input, const InputProblem& problem,
                            const LinkContext& context) {
  if (problem.fault == InputFault::flattened_link) return problem.detail;
  if (problem.fault == InputFault::dll) return import_library_of(input, context);
  if (is_one_of(problem.fault, {InputFault::no_index, InputFault::gcc_lto, InputFault::bitcode}))
    return "";
  // What a spoiled file held is not known, so only the project's own copy of a library will do.
  const bool is_spoiled =
      is_one_of(problem.fault, {InputFault::lfs_pointer, InputFault::empty, InputFault::damaged,
                                InputFault::text, InputFault::unrecognised, InputFault::program});
  const std::string flavour = is_spoiled && is_object_name(input.path)
                                  ? ""
                                  : find_flavour(context.link, context.places, input);
  return is_spoiled && !flavour.empty() && context.places.is_system_file(flavour) ? "" : flavour;
}

}  // namespace linkdoctor
