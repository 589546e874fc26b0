#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/generate/workloads.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/scale/scaling.h"
#include "io/stream/cores.h"
#include "io/stream/input_file.h"
#include "io/stream/puzzle_output.h"
#include "io/stream/scratch_folder.h"
#include "io/stream/signals.h"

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

ExitStatus run_scale(CommandLine& line) {
  std::string path;
  std::string workload;
  std::vector<int> thread_counts = usual_thread_counts();
  int runs = 5;
  std::size_t sample = 3000;
  const Kernel* kernel = &best_kernel();
  std::array<std::string, 4> report_paths;
  CommandLine::Choices<std::string_view> workloads;
  for (const Workload& each : kWorkloads) workloads.emplace_back(each.name, each.name);
  line.operand("FILE", path, "Puzzles to measure with (default: built-in ones)");
  line.choice("--workload", workload, workloads, "A built-in set (default: mixed, and crowded for sweeps)");
  line.option(
      "-j,--threads", "1,2,4", [&](const std::string& list) { thread_counts = thread_counts_from(list); },
      "Thread counts (default: doubling up to the cores)");
  line.number("--runs", "N", runs, 1, 1000, "Timed runs of each, after a warm-up (default: 5)");
  line.number("--sample", "N", sample, 1, INT32_MAX,
              "Puzzles for the two slow jobs (default: the first 3000)");
  add_kernel_option(line, kernel);
  add_output_option(line, report_paths[0]);
  line.text("--json", "FILE", report_paths[1], "Also write JSON");
  line.text("--csv", "FILE", report_paths[2], "Also write CSV");
  line.text("--svg", "FILE", report_paths[3], "Also write a plot against the ideal line");
  line.parse();
  if (!path.empty() && !workload.empty()) throw BadUsage("give a file or --workload, not both");

  // A pipe can be read only once, so all of it is kept.
  const bool can_reread =
      path != "-" && (std::filesystem::is_regular_file(path) || std::filesystem::is_directory(path));
  Team alone(1);
  const std::vector<Puzzle> given =
      path.empty() ? std::vector<Puzzle>()
                   : read_puzzles({.inputs = list_inputs({path})}, alone, can_reread ? sample : SIZE_MAX);
  std::array<std::optional<Output>, 4> outputs;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!report_paths[i].empty() || (i == 0 && std::ranges::count(report_paths, "-") == 0))
      outputs[i].emplace(report_paths[i]);
  }

  const DeferredSignals deferred;
  const ScratchFolder scratch;
  const Oversubscription oversubscription(thread_counts.back());
  Scaling scaling = describe_this_machine(*kernel, runs);
  for (const ScaleJob job : {ScaleJob::kPuzzles, ScaleJob::kArrangements, ScaleJob::kCensus}) {
    const bool whole = job == ScaleJob::kPuzzles;
    const std::string name = !path.empty()       ? printable(input_name(path))
                             : !workload.empty() ? workload
                             : whole             ? "mixed"
                                                 : "crowded";
    std::string file = path;
    if (!whole || !can_reread) {
      std::vector<Puzzle> puzzles =
          path.empty() ? puzzles_of(workload_named(name), whole ? SIZE_MAX : sample) : given;
      if (!whole) puzzles.resize(std::min(puzzles.size(), sample));
      file = scratch.path() / "puzzles.txt";
      write_judge_file(file, puzzles);
    }
    scaling.series.emplace_back(measure_scaling(job, file, thread_counts, runs, *kernel)).workload = name;
  }
  constexpr std::array<std::string (*)(const Scaling&), 4> kWriters = {to_table, to_json, to_csv, to_svg};
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i]) continue;
    outputs[i]->write(kWriters[i](scaling));
    outputs[i]->commit();
  }
  return kSuccess;
}

}  // namespace

constexpr Command kScaleCommand = {"scale", "Measure how speed grows with threads",
                                   "  platemaze scale\n"
                                   "  platemaze scale puzzles.txt --threads 1,2,4,8 --svg scaling.svg",
                                   run_scale};

}  // namespace platemaze::internal
