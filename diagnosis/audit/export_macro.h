#pragma once

#include <string>

#include "diagnosis/audit/export_audit.h"
#include "diagnosis/inspection/workspace.h"
#include "diagnosis/knowledge/library_table.h"

namespace linkdoctor {

std::string name_of_library(const NamedBinary& library);

// The library's own export macro, from the table or its headers; else the compiler's attribute.
std::string export_macro_for(const ExportInputs& inputs, const ExportAudit& audit,
                             const LibraryTable& table, Workspace& workspace);

}  // namespace linkdoctor
