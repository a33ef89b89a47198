#include "diagnosis/report/render.h"

namespace linkdoctor {

std::string render(const WordedReport& report, std::string_view format, const Language& language,
                   TextStyle style) {
  if (format == "json") return render_json(report, false);
  if (format == "markdown") return render_markdown(report, language);
  if (format == "github") return render_github(report, language);
  return render_text(report, language, style);
}

}  // namespace linkdoctor
