#include "diagnosis/probes/fact_values.h"

#include <utility>

namespace linkdoctor {

Strings values_of_fact(std::string_view fact) {
  static constexpr std::pair<std::string_view, std::string_view> table[] = {
      {"symbol.language", "c c++"},
      {"symbol.kind", "function constructor destructor data vtable typeinfo"},
      {"symbol.string_abi", "new old libc++"},
      {"symbol.owner", "project library"},
      {"library.linked", "yes no"},
      {"step.platform", "msvc mingw linux macos"},
      {"definition.state",
       "too-early cycle hidden static static-library own-import not-imported wrong-architecture "
       "gpu-target gcc-lto retired-version present not-linked object-not-linked entry-not-linked "
       "stale-copy stale-dependency stale-import-library library-object clashing-object "
       "other-architecture unlisted-library stranger near-miss no-rtti relatives-exported "
       "bad-input entry nowhere rivals lost"},
      {"definition.difference",
       "string-abi standard-library compiler wchar_t convention class-key const defined-in-c "
       "defined-in-c++ fortran inline-namespace declaration template-arguments parameters scope"},
      {"input.problem",
       "damaged empty text unrecognised program not-a-file lfs-pointer flattened-link broken-link "
       "thin-archive no-index foreign-members dll wrong-architecture gcc-lto bitcode"},
      {"missing.state",
       "elsewhere moved other-name other-version versioned-only shared-only dll-only "
       "dll-without-exports wrong-architecture sysroot unbuilt submodule nowhere"},
      {"include.state", "found stranger nowhere"},
      {"output.problem", "no-folder is-folder read-only"}};
  for (const auto& [name, values] : table) {
    if (name == fact) return split(values, ' ');
  }
  return {};
}

}  // namespace linkdoctor
