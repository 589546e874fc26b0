#include <cstdlib>

#include "io/check/report/check_report.h"
#include "io/measure/bench/bench_report.h"
#include "io/measure/curves.h"
#include "io/measure/scale/scale_report.h"
#include "io/sets/survey/survey.h"

using namespace platemaze::internal;

// What `merge` reads. Whatever opens must render in every form, and open again as the same report.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    const Survey survey = survey_from_json({data, size});
    if (to_text(survey_from_json(to_json(survey)), ResultFormat::kCsv) != to_text(survey, ResultFormat::kCsv))
      std::abort();
    if (to_svg(survey).empty()) std::abort();
  } catch (const BadInput&) {
  }
  try {
    scale_baseline_from_json({data, size});
  } catch (const BadInput&) {
  }
  try {
    bench_baselines_from_json({data, size});
  } catch (const BadInput&) {
  }
  try {
    std::vector<std::string> left_out;
    const std::vector<Curve> curves = curves_from_json({data, size}, "report", left_out);
    const SpeedStudy study = study_of(curves);
    if ((to_text(study) + to_html(study) + to_markdown(study) + to_csv(curves)).find('\x1b') !=
        std::string::npos)
      std::abort();
  } catch (const BadInput&) {
  }
  Report report;
  try {
    report = report_from_json({data, size});
  } catch (const BadInput&) {
    return 0;
  }
  if (report_from_json(to_json(report)).solvers.size() != report.solvers.size()) std::abort();
  for (const std::string& text :
       {to_csv(report), to_junit(report), to_html(report), to_text(report), to_markdown(report)}) {
    if (text.find('\x1b') != std::string::npos) std::abort();
  }
  return 0;
}
