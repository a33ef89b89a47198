#include "diagnosis/model/states.h"

namespace linkdoctor {

NamedValues<DefinitionState> names_of(DefinitionState) {
  using enum DefinitionState;
  static constexpr Named<DefinitionState> names[] = {{too_early, "too-early"},
                                                     {cycle, "cycle"},
                                                     {hidden, "hidden"},
                                                     {file_local, "static"},
                                                     {static_library, "static-library"},
                                                     {own_import, "own-import"},
                                                     {not_imported, "not-imported"},
                                                     {wrong_architecture, "wrong-architecture"},
                                                     {gpu_target, "gpu-target"},
                                                     {gcc_lto, "gcc-lto"},
                                                     {retired_version, "retired-version"},
                                                     {present, "present"},
                                                     {not_linked, "not-linked"},
                                                     {object_not_linked, "object-not-linked"},
                                                     {entry_not_linked, "entry-not-linked"},
                                                     {stale_copy, "stale-copy"},
                                                     {stale_dependency, "stale-dependency"},
                                                     {stale_import_library, "stale-import-library"},
                                                     {library_object, "library-object"},
                                                     {clashing_object, "clashing-object"},
                                                     {other_architecture, "other-architecture"},
                                                     {unlisted_library, "unlisted-library"},
                                                     {stranger, "stranger"},
                                                     {rivals, "rivals"},
                                                     {lost, "lost"},
                                                     {near_miss, "near-miss"},
                                                     {no_rtti, "no-rtti"},
                                                     {relatives_exported, "relatives-exported"},
                                                     {bad_input, "bad-input"},
                                                     {entry, "entry"},
                                                     {nowhere, "nowhere"}};
  return names;
}

NamedValues<InputFault> names_of(InputFault) {
  using enum InputFault;
  static constexpr Named<InputFault> names[] = {{damaged, "damaged"},
                                                {empty, "empty"},
                                                {text, "text"},
                                                {unrecognised, "unrecognised"},
                                                {program, "program"},
                                                {not_a_file, "not-a-file"},
                                                {lfs_pointer, "lfs-pointer"},
                                                {flattened_link, "flattened-link"},
                                                {broken_link, "broken-link"},
                                                {thin_archive, "thin-archive"},
                                                {no_index, "no-index"},
                                                {foreign_members, "foreign-members"},
                                                {dll, "dll"},
                                                {wrong_architecture, "wrong-architecture"},
                                                {gcc_lto, "gcc-lto"},
                                                {bitcode, "bitcode"}};
  return names;
}

NamedValues<MissingState> names_of(MissingState) {
  using enum MissingState;
  static constexpr Named<MissingState> names[] = {{elsewhere, "elsewhere"},
                                                  {moved, "moved"},
                                                  {other_name, "other-name"},
                                                  {other_version, "other-version"},
                                                  {versioned_only, "versioned-only"},
                                                  {shared_only, "shared-only"},
                                                  {dll_only, "dll-only"},
                                                  {dll_without_exports, "dll-without-exports"},
                                                  {wrong_architecture, "wrong-architecture"},
                                                  {sysroot, "sysroot"},
                                                  {unbuilt, "unbuilt"},
                                                  {submodule, "submodule"},
                                                  {nowhere, "nowhere"}};
  return names;
}

NamedValues<IncludeState> names_of(IncludeState) {
  using enum IncludeState;
  static constexpr Named<IncludeState> names[] = {
      {found, "found"}, {stranger, "stranger"}, {nowhere, "nowhere"}};
  return names;
}

NamedValues<OutputFault> names_of(OutputFault) {
  using enum OutputFault;
  static constexpr Named<OutputFault> names[] = {
      {no_folder, "no-folder"}, {is_folder, "is-folder"}, {read_only, "read-only"}};
  return names;
}

NamedValues<KnownError> names_of(KnownError) {
  using enum KnownError;
  static constexpr Named<KnownError> names[] = {{removed_name, "removed-name"},
                                                {newer_name, "newer-name"},
                                                {changed_api, "changed-api"},
                                                {nvcc_fault, "nvcc-fault"}};
  return names;
}

NamedValues<ExportReason> names_of(ExportReason) {
  using enum ExportReason;
  static constexpr Named<ExportReason> names[] = {{stale, "stale"},
                                                  {version_script, "version-script"},
                                                  {class_unmarked, "class-unmarked"},
                                                  {unmarked, "unmarked"}};
  return names;
}

NamedValues<WholeClass> names_of(WholeClass) {
  using enum WholeClass;
  static constexpr Named<WholeClass> names[] = {{merged, "merged"}, {is_template, "template"},
                                                {shared, "shared"}, {unknown, "unknown"},
                                                {same, "same"},     {safe, "safe"}};
  return names;
}

}  // namespace linkdoctor
