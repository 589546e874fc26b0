#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/read/stream/decoding.h"
#include "io/system/input_file.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

ExitStatus run_merge(CommandLine& line) {
  constexpr std::size_t kLargestReport = 256 * kMebibyte;
  std::vector<std::string> paths;
  line.operands("REPORT", paths, "The --json report of every shard");
  Report merged;
  CheckReportFiles files(line, merged);
  line.parse();
  if (paths.empty()) throw BadUsage("give the JSON report of each shard of `platemaze check`");

  std::vector<Report> shards;
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    names.push_back(printable(input_name(path)));
    const std::string text = read_text_file(path, kLargestReport);
    try {
      shards.push_back(report_from_json(text));
    } catch (const BadInput& error) {
      throw BadInput(names.back() + ": " + error.what());
    }
  }
  merged = merge_shards(shards, names);
  files.open();
  files.write();
  return merged.exit_status();
}

}  // namespace

constexpr Command kMergeCommand = {"merge", "Join the JSON reports of the shards of a check",
                                   "  platemaze merge shard-*.json --html report.html", run_merge};

}  // namespace platemaze::internal
