#include "io/verify/verify_report.h"

#include <fmt/format.h>

#include "io/formats/puzzle_text.h"
#include "io/report/junit_xml.h"
#include "io/report/stored_report.h"

namespace platemaze::internal {

static void to_json(Json& json, const Mismatch& mismatch) {
  json = {{"puzzle", mismatch.number},     {"file", mismatch.file},       {"cells", mismatch.puzzle},
          {"expected", mismatch.expected}, {"claimed", mismatch.claimed}, {"message", mismatch.finding}};
}

std::string to_json(const Verification& verification, Shard shard) {
  return report_text({{"schema", kSchema},
                      {"kind", "verify"},
                      {"version", PLATEMAZE_VERSION},
                      {"shard", shard},
                      {"passed", verification.passed()},
                      {"puzzles", verification.puzzles},
                      {"wrong", verification.wrong},
                      {"missing", verification.missing},
                      {"extra", verification.extra},
                      {"witnesses", verification.witnesses},
                      {"mismatches", verification.mismatches}});
}

// A set may have billions of puzzles, so only the listed mismatches are cases of their own.
std::string to_junit(const Verification& verification, double seconds) {
  JunitSuite suite = {"platemaze verify", {{"all answers", seconds}}};
  if (!verification.passed()) suite.cases[0].problem = {"failure", "WA", verification.summary()};
  for (const Mismatch& each : verification.mismatches) {
    suite.cases.push_back({fmt::format("puzzle {}", each.number),
                           0,
                           each.file,
                           {{"failure", "WA", fmt::format("expected {}, {}", each.expected, each.finding),
                             "Input\n" + judge_text(each.puzzle)}}});
  }
  return junit_xml({suite});
}

}  // namespace platemaze::internal
