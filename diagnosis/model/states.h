// What the probes can find. docs/writing-rules.md explains each value; `none` is an absent fact.
#pragma once

#include "common/named.h"

namespace linkdoctor {

// Where an undefined symbol is defined, and why that definition was not used.
enum class DefinitionState {
  none,
  too_early,
  cycle,
  hidden,
  file_local,
  static_library,
  own_import,
  not_imported,
  wrong_architecture,
  gpu_target,
  gcc_lto,
  retired_version,
  present,
  not_linked,
  object_not_linked,
  entry_not_linked,
  stale_copy,
  stale_dependency,
  stale_import_library,
  library_object,
  clashing_object,
  other_architecture,
  unlisted_library,
  stranger,
  rivals,
  lost,
  near_miss,
  no_rtti,
  relatives_exported,
  bad_input,
  entry,
  nowhere
};
NamedValues<DefinitionState> names_of(DefinitionState);

// What is wrong with an input as a file.
enum class InputFault {
  none,
  damaged,
  empty,
  text,
  unrecognised,
  program,
  not_a_file,
  lfs_pointer,
  flattened_link,
  broken_link,
  thin_archive,
  no_index,
  foreign_members,
  dll,
  wrong_architecture,
  gcc_lto,
  bitcode
};
NamedValues<InputFault> names_of(InputFault);

// What there is in place of a file that the linker or loader did not find.
enum class MissingState {
  none,
  elsewhere,
  moved,
  other_name,
  other_version,
  versioned_only,
  shared_only,
  dll_only,
  dll_without_exports,
  wrong_architecture,
  sysroot,
  unbuilt,
  submodule,
  nowhere
};
NamedValues<MissingState> names_of(MissingState);

// Where a header is that the compiler did not find.
enum class IncludeState { none, found, stranger, nowhere };
NamedValues<IncludeState> names_of(IncludeState);

// Why an output cannot be written.
enum class OutputFault { none, no_folder, is_folder, read_only };
NamedValues<OutputFault> names_of(OutputFault);

// What a row of rules/tables/known-errors.toml is about.
enum class KnownError { none, removed_name, newer_name, changed_api, nvcc_fault };
NamedValues<KnownError> names_of(KnownError);

// Why a library does not export a symbol that its objects define.
enum class ExportReason { none, stale, version_script, class_unmarked, unmarked };
NamedValues<ExportReason> names_of(ExportReason);

// What would come of marking a whole class for export.
enum class WholeClass { none, merged, is_template, shared, unknown, same, safe };
NamedValues<WholeClass> names_of(WholeClass);

}  // namespace linkdoctor
