#pragma once

#include "diagnosis/model/provider.h"
#include "diagnosis/report/language.h"

namespace linkdoctor {

std::string providers_as_text(const std::vector<SymbolSearch>& searches, const Language& language);
std::string providers_as_json(const std::vector<SymbolSearch>& searches);

}  // namespace linkdoctor
