#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/generate/workloads.h"
#include "io/base/os/files/input_file.h"
#include "io/base/os/files/temporary_files.h"
#include "io/base/os/machine/system.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/cli/commands.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/measure/scale/jobs.h"
#include "io/measure/scale/scale_report.h"
#include "io/puzzles/stream/output.h"
#include "io/runner/command_text.h"

namespace platemaze::internal {
namespace {

std::vector<int> usual_thread_counts() {
  std::vector<int> counts;
  for (int count = 1; count < usable_cores(); count *= 2) counts.push_back(count);
  counts.push_back(usable_cores());
  return counts;
}

std::vector<const ScaleJob*> jobs_named(std::string_view list) {
  std::vector<const ScaleJob*> jobs;
  for (const std::string_view name : comma_separated(list)) {
    const auto* const job = std::ranges::find(kScaleJobs, name, &ScaleJob::name);
    if (job == kScaleJobs.end())
      throw std::invalid_argument("expected some of puzzles,arrangements,census,plain,private");
    if (std::ranges::count(jobs, job) == 0) jobs.push_back(job);
  }
  return jobs;
}

struct ScalePlan {
  std::string path;
  std::vector<Input> inputs;  // that it stands for
  std::vector<std::string> workloads;
  std::vector<const ScaleJob*> jobs = jobs_named("puzzles,arrangements,census");
  std::vector<int> thread_counts = usual_thread_counts();
  std::optional<std::size_t> count;
  const Kernel* kernel = &best_kernel();

  // A pipe can be read only once.
  [[nodiscard]] bool can_reread() const {
    return path != "-" && (std::filesystem::is_regular_file(path) || std::filesystem::is_directory(path));
  }

  [[nodiscard]] std::size_t most_for(const ScaleJob& job) const {
    return job.sample == SIZE_MAX && jobs.size() > 1 ? SIZE_MAX : count.value_or(job.sample);
  }
};

// The puzzles of the user's file that must be written out again to be timed.
std::vector<Puzzle> read_given(const ScalePlan& plan) {
  if (plan.path.empty()) return {};
  std::size_t most = 1;
  for (const ScaleJob* job : plan.jobs) {
    if (plan.most_for(*job) != SIZE_MAX || !plan.can_reread()) most = std::max(most, plan.most_for(*job));
  }
  return read_puzzles(plan.inputs, most);
}

JobPlan plan_for(const ScaleJob& job, std::string_view workload_name, const ScalePlan& plan,
                 const ScaleReport& report, std::span<const Puzzle> given, const ScratchFolder& scratch) {
  JobPlan planned = {.job = &job,
                     .kernel = plan.kernel,
                     .workload = printable(input_name(plan.path)),
                     .thread_counts = plan.thread_counts,
                     .is_weak = report.is_weak};
  const std::size_t most = plan.most_for(job);
  const std::string file = scratch.path() / fmt::format("{}-{}", job.name, workload_name);
  if (plan.path.empty()) {
    planned.workload = workload_name;
    Workload workload = workload_named(planned.workload);
    if (plan.count && most != SIZE_MAX) workload.count = most;
    write_judge_file(file, puzzles_of(workload, most));
    // The built-in sizes suit two threads.
    if (!report.is_weak && (most == SIZE_MAX || !plan.count))
      planned.passes = (plan.thread_counts.back() + 1) / 2;
  } else if (most == SIZE_MAX && plan.can_reread()) {
    planned.inputs = plan.inputs;
  } else {
    write_judge_file(file, given.first(std::min(given.size(), most)));
  }
  if (planned.inputs.empty()) planned.inputs = {{file, {}}};
  return planned;
}

// The jobs take turns too, so that they can be compared. Ctrl-C keeps the rounds that are finished.
void measure(const ScalePlan& plan, std::span<const Puzzle> given, bool wants_trace, ScaleReport& report) {
  const ScratchFolder scratch;
  std::vector<JobRounds> jobs;
  Progress progress("rounds");
  try {
    for (const ScaleJob* job : plan.jobs) {
      for (const std::string& name :
           plan.workloads.empty() ? std::vector{std::string(job->workload)} : plan.workloads)
        jobs.emplace_back(plan_for(*job, name, plan, report, given, scratch), report.machine);
    }
    for (int round = 1; round <= report.runs; ++round) {
      for (JobRounds& job : jobs) job.add_round();
      progress.update(round, static_cast<double>(round) / report.runs);
    }
  } catch (const Interrupted&) {
    report.interrupted = true;
  }
  for (JobRounds& job : jobs) {
    if (!job.has_rounds()) continue;
    report.runs = std::min<int>(report.runs, report.series.emplace_back(job.series()).rows[0].runs.size());
    if (wants_trace) report.timelines.push_back(job.take_timelines());
  }
  if (report.series.empty()) throw Interrupted();
}

struct ScaleCommand {
  ScalePlan plan;
  ScaleReport report = {.runs = 5};
  std::string baseline_path;
  std::optional<std::string> pinning;
  StudyFiles files;

  explicit ScaleCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

ScaleCommand::ScaleCommand(CommandLine& line)
    : files(
          line, [this] { return study_of(report); }, "Also write a plot of the speed-up") {
  line.operand("FILE", plan.path, "Puzzles to measure with (default: a built-in workload)");
  add_workloads_option(
      line, plan.workloads,
      "Workloads of `generate` (default: mixed for the job `puzzles`, and crowded for the other jobs)");
  line.timing.option("--job", "NAME,...", [this](const std::string& list) { plan.jobs = jobs_named(list); },
                     "Which jobs to time, from the list below (default: the first three)",
                     {"puzzles", "arrangements", "census", "plain", "private"});
  line.appendix = {
      "Jobs",
      {{"puzzles",
        "solve --split puzzles. This is the usual mode, in which each thread takes different puzzles"},
       {"arrangements",
        "solve --search exhaustive --split arrangements. A puzzle takes microseconds, so on many "
        "cores this mostly measures the waking of threads"},
       {"census", "census, made to search every arrangement"},
       {"plain",
        "solve --search plain --split arrangements. A puzzle takes milliseconds, so this shows "
        "many cores working on one puzzle"},
       {"private", "plain, with --bound private"}}};
  add_thread_counts_option(
      line, plan.thread_counts,
      "The numbers of threads. 1 is always included (default: doubling up to the number of cores)");
  line.timing.count("--runs", "N", report.runs, 1, 1000,
                    "How many timed rounds follow the warm-up (default: 5)");
  line.puzzles.count(
      "-n,--count", "N", plan.count, 1, INT32_MAX,
      "How many puzzles each job takes (default: 3000, or 60 for the jobs `plain` and `private`). The job "
      "`puzzles` ignores this and takes the whole set, unless it is the only job");
  add_scaling_options(line, report.is_weak, pinning);
  line.timing.text("--baseline", "FILE", baseline_path, "Show an earlier --json report beside this run");
  add_kernel_option(line, plan.kernel);
  files.add(line, "--json", "Also write JSON, for --baseline or `merge`", [this] { return to_json(report); });
  files.add(line, "--csv", "Also write CSV", [this] { return to_csv(report); });
  files.add(
      line, "--trace",
      "Also write each thread's timeline in the last round, up to 200,000 events each, for Perfetto or "
      "Chrome's trace viewer",
      [this] { return to_trace(report); }, "json");
}

ExitStatus ScaleCommand::run(const CommandLine& line) {
  if (!plan.path.empty() && !plan.workloads.empty()) throw BadUsage("give a file or --workload, not both");

  if (!baseline_path.empty()) report.baseline = ReportText(baseline_path).parsed_by(scale_baseline_from_json);
  if (!plan.path.empty()) plan.inputs = list_inputs({plan.path});
  files.refuse_overwrite(plan.inputs);
  files.refuse_overwrite(std::array{baseline_path}, "json");
  const std::vector<Puzzle> given = read_given(plan);
  files.open();
  const DeferredSignals deferred;
  // This also has oneTBB count the cores before any thread is pinned to one.
  const Oversubscription oversubscription(plan.thread_counts.back());
  report.machine = Machine::prepare(plan.thread_counts.back(), pinning);
  report.command = shell_quoted(line.words());
  report.kernel = plan.kernel->name;
  measure(plan, given, line.has("--trace"), report);
  files.write(report.interrupted);
  return kSuccess;
}

}  // namespace

constexpr Command kScaleCommand = {
    "scale", "Measure how platemaze's own speed grows with threads",
    "Times platemaze's own jobs on more and more threads. It reports the speed-up, the most that this "
    "machine allows, and where time is lost. To do the same for another solver, use `bench --thread-counts`.",
    "  platemaze scale\n"
    "  platemaze scale --job plain,private --pin spread --trace trace.json\n"
    "  platemaze scale puzzles.txt --thread-counts 1,2,4,8 --html scaling.html",
    defined_by<ScaleCommand>};

}  // namespace platemaze::internal
