#include "wrapper/subcommands/binary_input.h"

#include <array>

#include "common/input_error.h"
#include "diagnosis/report/inert.h"

namespace linkdoctor {

void require_file(const Workspace& workspace, const std::string& path) {
  const FileType type = workspace.type(path);
  if (type == FileType::regular && workspace.files().open(workspace.full(path))) return;
  throw InputError("cannot read '" + inert(path) + "': " +
                   (type == FileType::missing       ? "there is no such file"
                    : type == FileType::directory   ? "it is a folder"
                    : type == FileType::broken_link ? "it is a broken symbolic link"
                    : type == FileType::regular     ? "it cannot be opened"
                                                    : "it is not a regular file"));
}

void require_llvm(std::string_view subcommand) {
  if (can_read_binaries()) return;
  throw InputError(std::string(subcommand) +
                   " reads binary files, and this linkdoctor was built without LLVM");
}

void refuse_kind(const std::string& path, const Binary& binary, std::string_view wanted) {
  static constexpr std::array<std::string_view, 11> kinds = {
      "an object file",    "a static library",
      "a thin archive",    "an import library",
      "a shared library",  "a program",
      "a linker script",   "a Git LFS pointer",
      "a text file",       "empty",
      "of no known format"};
  if (!binary.damage.empty())
    throw InputError("'" + inert(path) + "' is damaged: " + inert(binary.damage));
  if (binary.kind == BinaryKind::unknown) require_llvm("this subcommand");
  throw InputError("'" + inert(path) + "' is " +
                   std::string(kinds.at(static_cast<size_t>(binary.kind))) + "; expected " +
                   std::string(wanted));
}

}  // namespace linkdoctor
