#pragma once

#include <string>

#include "diagnosis/audit/export_audit.h"
#include "diagnosis/diagnose.h"
#include "diagnosis/inspection/workspace.h"

namespace linkdoctor {

struct ExportChoices {
  std::string macro;    // Empty: the table's, the headers', or the compiler's own attribute.
  bool unused = false;  // List the exports that no user needs, or leave them out of a file.
};

// Each missing export goes to the rules as a message, and those of one class or namespace make one
// finding.
Report report_exports(const ExportInputs& inputs, const ExportAudit& audit,
                      const ExportChoices& choices, const Knowledge& knowledge, RuleSet& rules,
                      Workspace& workspace);

// Files that export what the library does now, and what it lacks.
std::string module_definition(const ExportAudit& audit, const ExportChoices& choices);
std::string version_script(const ExportAudit& audit, const ExportChoices& choices);

}  // namespace linkdoctor
