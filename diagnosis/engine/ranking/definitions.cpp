#include "diagnosis/engine/ranking/definitions.h"

namespace linkdoctor {
namespace {

using enum DefinitionState;
using Pick = std::optional<Definition>;

bool is_linkable(const Definition& off_line) {
  return is_one_of(off_line.state, {not_linked, object_not_linked, rivals});
}

// Another copy of the input at fault may have the symbol as it is needed.
Definition with_replacement(Definition definition, const Definition& off_line) {
  if (off_line.state == stale_copy && off_line.input == definition.input) {
    definition.link = off_line.link;
    definition.replacement = off_line.replacement;
  }
  return definition;
}

// The input is the right one, and the command or a declaration kept the linker from using it.
Pick passed_over(Leads& leads) {
  const Pick& found = leads.on_line();
  const bool is_usable = found && is_one_of(found->state, {too_early, cycle, present, gcc_lto,
                                                           gpu_target, own_import, not_imported});
  return is_usable ? found : std::nullopt;
}

// A `static` function is only a namesake if a proper definition is to be had.
Pick out_of_reach(Leads& leads) {
  const Pick& found = leads.on_line();
  if (!found) return std::nullopt;
  const bool is_namesake =
      found->state == file_local &&
      (is_linkable(leads.off_line()) || leads.unlinked_source() != Leads::Source::none);
  return is_namesake ? Pick() : with_replacement(*found, leads.off_line());
}

Pick entry_point(Leads& leads) {
  return leads.as_entry_point();
}

// An input has it for another ABI. Only a library that was simply forgotten is likelier.
Pick other_abi(Leads& leads) {
  const Pick& near = leads.near_miss();
  const bool is_other_build =
      near && is_one_of(*near->difference, {Difference::string_abi, Difference::standard_library,
                                            Difference::compiler, Difference::wchar});
  if (!is_other_build || leads.off_line().state == not_linked) return std::nullopt;
  return with_replacement(*near, leads.off_line());
}

Pick in_another_file(Leads& leads) {
  const Definition& found = leads.off_line();
  const bool is_meant =
      is_linkable(found) || is_one_of(found.state, {stale_copy, stale_dependency, library_object});
  return is_meant ? found : Pick();
}

// A C++ function may be named after the library's function that it calls.
Pick wrapped_c_function(Leads& leads) {
  const Pick& near = leads.near_miss();
  if (!near || near->difference != Difference::defined_in_cxx ||
      !is_one_of(leads.off_line().state, {stranger, unlisted_library}) ||
      !leads.includes_header_of_off_line())
    return std::nullopt;
  Definition found = leads.off_line();
  found.state = not_linked;
  return found;
}

// No binary has it, and a source does. A damaged library may well hold that source's object.
Pick source_left_out(Leads& leads) {
  if (leads.unlinked_source() == Leads::Source::none || leads.off_line().state != nowhere ||
      leads.is_spoiled_library())
    return std::nullopt;
  const Pick& near = leads.near_miss();
  const bool beats_near_miss = !near || near->difference == Difference::parameters ||
                               leads.unlinked_source() == Leads::Source::same;
  return beats_near_miss ? leads.off_line() : Pick();
}

Pick something_like_it(Leads& leads) {
  return leads.near_miss();
}

Pick beside_spoiled_input(Leads& leads) {
  return leads.spoiled_input();
}

Pick doubtful_library(Leads& leads) {
  const Definition& found = leads.off_line();
  return is_one_of(found.state, {other_architecture, unlisted_library}) ? found : Pick();
}

// The table would otherwise have the reader install the library of that name.
Pick lost_from_own_library(Leads& leads) {
  if (!leads.is_own_namesake()) return std::nullopt;
  const bool is_wrong_import = leads.is_link_complete() && leads.relatives() &&
                               is_one_of(leads.relatives()->state, {own_import, static_library});
  return is_wrong_import ? Pick() : Definition{lost};
}

// All that follows argues from absence, which means nothing if an input was not read.
Pick not_known(Leads& leads) {
  return leads.is_link_complete() ? Pick() : Definition();
}

Pick its_relatives(Leads& leads) {
  const Pick& found = leads.relatives();
  return found && (found->state != nowhere || leads.off_line().state == nowhere) ? found
                                                                                 : std::nullopt;
}

// Two faults at once: the library is not linked, and would not match if it were.
Pick something_like_it_off_line(Leads& leads) {
  return leads.near_miss_off_line();
}

constexpr Pick (*strongest_first[])(Leads&) = {passed_over,           out_of_reach,
                                               entry_point,           other_abi,
                                               in_another_file,       wrapped_c_function,
                                               source_left_out,       something_like_it,
                                               beside_spoiled_input,  doubtful_library,
                                               lost_from_own_library, not_known,
                                               its_relatives,         something_like_it_off_line};

}  // namespace

Definition best_definition(Leads& leads) {
  for (const auto pick : strongest_first) {
    if (Pick picked = pick(leads)) return std::move(*picked);
  }
  return leads.off_line();
}

}  // namespace linkdoctor
