#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/generate/workloads.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/measure/scaling.h"
#include "io/system/cores.h"
#include "io/system/input_file.h"
#include "io/system/scratch_folder.h"
#include "io/system/signals.h"
#include "io/text/escaping.h"
#include "io/write/puzzle_output.h"

namespace platemaze::internal {
namespace {

std::vector<int> thread_counts_from(std::string_view list) {
  std::set<int> counts = {1};  // the baseline
  while (!list.empty()) {
    const std::string_view count = list.substr(0, list.find(','));
    counts.insert(CommandLine::number_within(count, 1, kMostThreads));
    list.remove_prefix(std::min(count.size() + 1, list.size()));
  }
  return {counts.begin(), counts.end()};
}

std::vector<int> usual_thread_counts() {
  std::vector<int> counts;
  for (int count = 1; count < usable_cores(); count *= 2) counts.push_back(count);
  counts.push_back(usable_cores());
  return counts;
}

struct ScalePlan {
  std::string path;
  std::string workload;
  std::vector<int> thread_counts = usual_thread_counts();
  int runs = 5;
  std::size_t sample = 3000;
  const Kernel* kernel = &best_kernel();

  // A pipe can be read only once.
  [[nodiscard]] bool can_reread() const {
    return path != "-" && (std::filesystem::is_regular_file(path) || std::filesystem::is_directory(path));
  }

  [[nodiscard]] std::string workload_for(ScaleJob job) const {
    if (!path.empty()) return printable(input_name(path));
    if (!workload.empty()) return workload;
    return job == ScaleJob::kPuzzles ? "mixed" : "crowded";
  }
};

// The puzzles of the user's file that must be written out again to be timed.
std::vector<Puzzle> read_given(const ScalePlan& plan) {
  if (plan.path.empty()) return {};
  ThreadPool alone(1);
  return read_puzzles({.inputs = list_inputs({plan.path})}, alone,
                      plan.can_reread() ? plan.sample : SIZE_MAX);
}

ScaleSeries measure(ScaleJob job, const ScalePlan& plan, std::span<const Puzzle> given) {
  const ScratchFolder scratch;
  std::string file = plan.path;
  if (job != ScaleJob::kPuzzles || !plan.can_reread()) {
    const std::size_t most = job == ScaleJob::kPuzzles ? SIZE_MAX : plan.sample;
    file = scratch.path() / "puzzles.txt";
    if (plan.path.empty()) {
      write_judge_file(file, puzzles_of(workload_named(plan.workload_for(job)), most));
    } else {
      write_judge_file(file, given.first(std::min(given.size(), most)));
    }
  }
  ScaleSeries series = measure_scaling(job, file, plan.thread_counts, plan.runs, *plan.kernel);
  series.workload = plan.workload_for(job);
  return series;
}

ExitStatus run_scale(CommandLine& line) {
  ScalePlan plan;
  CommandLine::Choices<std::string_view> workloads;
  for (const Workload& each : kWorkloads) workloads.emplace_back(each.name, each.name);
  line.operand("FILE", plan.path, "Puzzles to measure with (default: built-in ones)");
  line.choice("--workload", plan.workload, workloads,
              "A built-in set (default: mixed, and crowded for sweeps)");
  line.option(
      "-j,--threads", "1,2,4",
      [&](const std::string& list) { plan.thread_counts = thread_counts_from(list); },
      "Thread counts (default: doubling up to the cores)");
  line.number("--runs", "N", plan.runs, 1, 1000, "Timed runs of each, after a warm-up (default: 5)");
  line.number("--sample", "N", plan.sample, 1, INT32_MAX,
              "Puzzles for the two slow jobs (default: the first 3000)");
  add_kernel_option(line, plan.kernel);
  Scaling scaling;
  ReportFiles files(line, [&](bool /*is_terminal*/) { return to_table(scaling); });
  files.add(line, "--json", "Also write JSON", [&] { return to_json(scaling); });
  files.add(line, "--csv", "Also write CSV", [&] { return to_csv(scaling); });
  files.add(line, "--svg", "Also write a plot against the ideal line", [&] { return to_svg(scaling); });
  line.parse();
  if (!plan.path.empty() && !plan.workload.empty()) throw BadUsage("give a file or --workload, not both");

  const std::vector<Puzzle> given = read_given(plan);
  files.open();
  const DeferredSignals deferred;
  const Oversubscription oversubscription(plan.thread_counts.back());
  scaling = describe_this_machine(*plan.kernel, plan.runs);
  for (const ScaleJob job : {ScaleJob::kPuzzles, ScaleJob::kArrangements, ScaleJob::kCensus})
    scaling.series.push_back(measure(job, plan, given));
  files.write();
  return kSuccess;
}

}  // namespace

constexpr Command kScaleCommand = {"scale", "Measure how speed grows with threads",
                                   "  platemaze scale\n"
                                   "  platemaze scale puzzles.txt --threads 1,2,4,8 --svg scaling.svg",
                                   run_scale};

}  // namespace platemaze::internal
