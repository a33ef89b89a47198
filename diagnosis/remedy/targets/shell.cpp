#include "diagnosis/remedy/targets/targets.h"

namespace linkdoctor {
namespace {

struct Installer {
  std::string_view key;  // In the library table.
  std::string_view command;
};

// The system's own first.
std::vector<Installer> installers_for(ToolFamily family) {
  constexpr Installer vcpkg = {"vcpkg", "vcpkg install"};
  if (family == ToolFamily::mingw) return {vcpkg};
  return {family == ToolFamily::msvc    ? vcpkg
          : family == ToolFamily::macos ? Installer{"brew", "brew install"}
                                        : Installer{"apt", "sudo apt install"},
          {"conda", "conda install -c conda-forge"},
          {"pip", "pip install"}};
}

std::optional<Change> install(const InstallPackage& action, const Context& context) {
  const Library* library = context.knowledge.libraries().by_id(action.library);
  if (library == nullptr) return std::nullopt;
  for (const auto& [key, command] : installers_for(context.step.family)) {
    if (const Strings& packages = library->values(key); !packages.empty())
      return RunCommand{std::string(command) + " " + join(packages, " ")};
  }
  return std::nullopt;
}

// PyTorch writes 90a as 9.0a.
std::string capability_of(std::string architecture) {
  const size_t last = architecture.find_last_of("0123456789");
  return last == std::string::npos || last == 0 ? architecture : architecture.insert(last, ".");
}

}  // namespace

std::optional<Change> shell_change(const Action& action, const Context& context) {
  if (const auto* run = std::get_if<RunInShell>(&action)) return RunCommand{run->command};
  if (const auto* package = std::get_if<InstallPackage>(&action)) return install(*package, context);
  const auto* gpu = std::get_if<SetGpuArchitecture>(&action);
  if (gpu != nullptr && context.step.build_system == "setuptools")
    return EnvironmentEdit{"TORCH_CUDA_ARCH_LIST", capability_of(gpu->architecture)};
  return std::nullopt;
}

}  // namespace linkdoctor
