#include "io/measure/bench/rounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

#include "engine/core/stopwatch.h"
#include "engine/generate/workloads.h"
#include "engine/reference/reference.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/numbers.h"
#include "io/measure/bench/steps.h"

namespace platemaze::internal {
namespace {

// The reference solver is the code least likely to change speed between releases, and is like most people's.
double time_reference_job() {
  static const std::vector<Puzzle> puzzles = puzzles_of(workload_named("critical"), 100);
  return seconds_to([] {
    for (const Puzzle& puzzle : puzzles) reference::solve(puzzle);
  });
}

class Bench {
 public:
  Bench(const BenchPlan& plan, BenchReport& report)
      : plan_(plan), report_(report), supervisor_(report.machine.usable_cores) {}

  void add(const Submission& submission) {
    std::optional<Solver>& solver = solvers_.emplace_back();
    BenchResult result = {submission.name, plan_.run.confinement.applies_to(submission)};
    result.attempt([&] {
      if (const auto* const unusable = std::get_if<Unusable>(&submission.kind))
        throw SystemError(unusable->reason);
      if (std::holds_alternative<EmptyFolder>(submission.kind))
        throw BenchFailure{Verdict::kCE, EmptyFolder::kReason};
      solver.emplace(submission, plan_.run, supervisor_);
      result.command = solver->command_text();
      result.compile_command = solver->compile_text();
      if (solver->takes_threads() && plan_.thread_counts.empty())
        throw BadInput("a command has {threads}, so give --thread-counts to fill it in");
      if (const auto failure = solver->compile()) throw BenchFailure{Verdict::kCE, failure->summary};
      result.startup_seconds = time_startup(*solver, report_.workloads[0].setting.batching, usual_place());
    });
    for (Comparison& workload : report_.workloads) workload.solvers.push_back(result);
  }

  void run() {
    for (std::size_t workload = 0; workload < report_.workloads.size(); ++workload) {
      std::vector<SolverEntry>& entries = entries_.emplace_back();
      for (std::size_t i = 0; i < solvers_.size(); ++i)
        entries.push_back({solvers_[i] ? &*solvers_[i] : nullptr, &report_.workloads[workload].solvers[i]});
      choose_inputs(entries, plan_, usual_place(), report_, workload);
    }
    compare();
    if (plan_.slowest > 0) find_slowest(entries_[0], plan_, usual_place(), report_);
  }

 private:
  // Places the threads on the pinned CPUs, starting at index `first`.
  [[nodiscard]] Placement place_for(int threads, std::size_t first = 0) const {
    const std::vector<int>& ids = report_.machine.pinned_ids;
    Placement placement;
    if (!plan_.thread_counts.empty()) placement.threads = threads;
    if (ids.empty() || !report_.machine.topology->is_this_machine()) return placement;
    for (int thread = 0; thread < threads; ++thread)
      placement.cpus.push_back(ids[(first + thread) % ids.size()]);
    return placement;
  }
  [[nodiscard]] Placement usual_place() const { return place_for(report_.workloads[0].setting.threads); }

  // More rounds cannot save a solver that has failed on any workload.
  [[nodiscard]] bool is_unsettled(const Comparison& workload) const {
    for (std::size_t i = 0; i < solvers_.size(); ++i) {
      const auto has_failed = [&](const Comparison& each) {
        return each.gate_of(each.solvers[i]) == Gate::kFailed;
      };
      if (workload.gate_of(workload.solvers[i]) == Gate::kInconclusive &&
          std::ranges::none_of(report_.workloads, has_failed))
        return true;
    }
    return false;
  }

  // The workloads take turns, so that a spell of noise spoils a few rounds of each and not all of one.
  void compare() {
    std::vector<std::size_t> open(report_.workloads.size());
    std::iota(open.begin(), open.end(), 0);
    const auto has_no_solver_left = [&](std::size_t i) {
      return std::ranges::none_of(report_.workloads[i].solvers, &BenchResult::is_passing);
    };
    const auto& rule = report_.workloads[0].rule;
    Progress progress("rounds");
    std::size_t done = 0;
    for (std::optional rounds = plan_.runs; rounds && !open.empty();
         rounds = rule ? rule->next_look(done, plan_.runs) : std::nullopt) {
      while (done < *rounds) {
        std::erase_if(open, has_no_solver_left);
        if (open.empty()) return;
        const double reference = time_reference_job();
        for (const std::size_t i : open) add_round(i, reference);
        ++done;
        progress.update(done, static_cast<double>(done) / static_cast<double>(*rounds));
      }
      std::erase_if(open, [&](std::size_t i) { return !is_unsettled(report_.workloads[i]); });
    }
  }

  // The solvers take turns at every process, or at every sweep of the thread counts, so that they meet the
  // same noise. Every other turn goes backwards, so that none always follows the same one.
  void add_round(std::size_t index, double reference) {
    Comparison& workload = report_.workloads[index];
    const std::vector<SolverEntry>& entries = entries_[index];
    const bool is_scaling = !plan_.thread_counts.empty();
    std::vector<TimedRun> runs(entries.size());
    std::vector<std::optional<ScaleSeries>> scalings(entries.size());
    for (std::size_t part = 0; part < (is_scaling ? 1 : workload.setting.processes()); ++part) {
      for (std::size_t turn = 0; turn < entries.size(); ++turn) {
        const std::size_t i = (workload.rounds() + part) % 2 == 0 ? turn : entries.size() - 1 - turn;
        const SolverEntry& entry = entries[i];
        entry.result->attempt([&] {
          if (is_scaling) {
            scalings[i] = with_another_round(entry, index, runs[i]);
          } else {
            runs[i] += run_timed(*entry.solver, *entry.input, entry.input->parts()[part], usual_place());
          }
        });
      }
    }
    workload.reference.push_back(reference);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      BenchResult& result = *entries[i].result;
      if (!result.is_passing()) continue;
      result.copies = entries[i].input->copies();
      const auto times =
          static_cast<double>(result.copies * (report_.is_weak ? workload.setting.threads : 1));
      result.samples.push_back(runs[i].timing.seconds / times);
      result.cpu_samples.push_back(runs[i].timing.cpu_seconds / times);
      result.memory.add(runs[i].memory);
      result.scaling = std::move(scalings[i]);
    }
  }

  // Weak scaling needs `times` times as many puzzles. Each of a file's repeats in its place, which keeps the
  // set's shape.
  const BenchInput& larger_input(std::size_t workload, std::size_t copies, int times) {
    const std::tuple key(workload, copies, times);
    if (const auto made = larger_inputs_.find(key); made != larger_inputs_.end()) return made->second;
    const BenchSetting& setting = report_.workloads[workload].setting;
    const std::size_t count = setting.count * times;
    if (count * copies > kMostBenchPuzzles)
      throw BadInput(
          fmt::format("--weak would need over {}; lower --count", counted(kMostBenchPuzzles, "puzzle")));
    const std::vector<Puzzle> distinct = plan_.sources[workload].puzzles(count);
    std::vector<Puzzle> puzzles(count);
    for (std::size_t i = 0; i < count; ++i) puzzles[i] = distinct[i * distinct.size() / count];
    return larger_inputs_.try_emplace(key, puzzles, setting.batching, setting.batch_size, copies)
        .first->second;
  }

  [[nodiscard]] ScaleSeries empty_series(const SolverEntry& entry, std::size_t workload) const {
    ScaleSeries series = {entry.result->name, report_.workloads[workload].setting.workload};
    for (const int threads : plan_.thread_counts) {
      const int size = report_.is_weak ? threads : 1;
      series.rows.push_back(
          {.threads = threads, .size = size, .puzzles = entry.input->puzzles().size() * size});
    }
    return series;
  }

  // `compared` gets the run on the most threads, by which the solvers are compared.
  ScaleSeries with_another_round(const SolverEntry& entry, std::size_t workload, TimedRun& compared) {
    ScaleSeries series = entry.result->scaling ? *entry.result->scaling : empty_series(entry, workload);
    const auto run_row = [&](const ScaleRow& row) {
      const BenchInput& input =
          row.size > 1 ? larger_input(workload, entry.input->copies(), row.size) : *entry.input;
      const TimedRun run = run_timed(*entry.solver, input, place_for(row.threads));
      if (row.threads == plan_.thread_counts.back()) compared = run;
      return run.timing;
    };
    time_round(series.rows, report_.machine, run_row,
               [&](int copy) { return run_timed(*entry.solver, *entry.input, place_for(1, copy)).timing; });
    summarise(series.rows, report_.machine);
    return series;
  }

  const BenchPlan& plan_;
  BenchReport& report_;
  Supervisor supervisor_;
  std::deque<std::optional<Solver>> solvers_;
  std::vector<std::vector<SolverEntry>> entries_;  // by workload, and then solver
  std::map<std::tuple<std::size_t, std::size_t, int>, BenchInput> larger_inputs_;
};

}  // namespace

void run_bench(const std::vector<Submission>& submissions, const BenchPlan& plan, BenchReport& report) {
  try {
    Bench bench(plan, report);
    for (const Submission& submission : submissions) bench.add(submission);
    bench.run();
  } catch (const Interrupted&) {
    if (std::ranges::all_of(report.workloads, [](const Comparison& each) { return each.rounds() == 0; }))
      throw;
    report.interrupted = true;
  }
}

}  // namespace platemaze::internal
