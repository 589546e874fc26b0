#include "io/check/report/stored_report.h"

#include "io/read/parse/chunk.h"
#include "io/text/escaping.h"

namespace platemaze::internal {

std::string report_text(const Json& report) { return report.dump(2) + '\n'; }

Json parse_report(std::string_view text) {
  const auto refuse_deep = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > kDeepestJson) throw BadInput("it is nested too deeply to be a report");
    return true;
  };
  return Json::parse(text, refuse_deep);
}

BadInput not_a_report(const std::string& command, const Json::exception& error) {
  const std::string_view cause = error.what();
  return BadInput("it is not a whole report from `platemaze " + command +
                  " --json`:" + printable(cause.substr(cause.find(']') + 1), 160));
}

}  // namespace platemaze::internal
