#pragma once

#include <optional>
#include <string>

#include "diagnosis/finding.h"
#include "diagnosis/probes/step.h"

namespace linkdoctor {

// An action as a fix for the step's build system, with its default wording if `text` is empty.
// Nothing if there is nothing to say, as for a library that this platform does not have.
std::optional<Fix> write_action(const Action& action, const std::string& text, const Step& step);

std::string msvc_standard_option(const std::string& standard);

// What the `library` of an action stands for on a command line: a table id, a name or a path.
Strings library_words(std::string_view library, const LibraryTable& table, Platform platform);

}  // namespace linkdoctor
