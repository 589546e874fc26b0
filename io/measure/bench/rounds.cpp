#include "io/measure/bench/rounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "engine/core/stopwatch.h"
#include "engine/generate/workloads.h"
#include "engine/reference/reference.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

// A round must be long enough to hide the scheduler's ticks, and short enough that two solvers meet the same
// noise.
constexpr double kRoundSeconds = 0.25;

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
      : plan_(plan), report_(report), setting_(report.setting), supervisor_(report.machine.usable_cores) {}

  void add(const Submission& submission) {
    TimedSolver& timed = timed_solvers_.emplace_back();
    timed.index = report_.solvers.size();
    report_.solvers.push_back({submission.name, plan_.run.confinement.applies_to(submission)});
    guarded(timed, [&] {
      if (const auto* const unusable = std::get_if<Unusable>(&submission.kind))
        throw SystemError(unusable->reason);
      if (std::holds_alternative<EmptyFolder>(submission.kind))
        throw BenchFailure{Verdict::kCE, EmptyFolder::kReason};
      timed.solver.emplace(submission, plan_.run, supervisor_);
      result_of(timed).command = timed.solver->command_text();
      if (const auto failure = timed.solver->compile()) throw BenchFailure{Verdict::kCE, failure->summary};
    });
  }

  void run() {
    check_thread_options();
    choose_puzzles();
    for_each_passing([&](TimedSolver& timed) { find_easiest_input(timed); });
    for (std::optional<std::size_t> rounds = plan_.runs; rounds && any_is_passing();) {
      while (report_.reference.size() < *rounds && any_is_passing()) add_round(*rounds);
      const auto is_open = [&](const BenchResult& solver) {
        return report_.gate_of(solver) == Gate::kInconclusive;
      };
      rounds = std::ranges::any_of(report_.solvers, is_open) ? next_look(*rounds, plan_.runs) : std::nullopt;
    }
    if (any_takes_threads()) measure_scaling();
  }

 private:
  struct TimedSolver {
    std::size_t index = 0;  // of its result
    std::optional<Solver> solver;
    const BenchInput* easiest = nullptr;  // null if that is too slow to run in every round
  };

  BenchResult& result_of(const TimedSolver& timed) { return report_.solvers[timed.index]; }
  [[nodiscard]] bool any_is_passing() const {
    return std::ranges::count(report_.solvers, Verdict::kAC, &BenchResult::verdict) > 0;
  }

  // A failure ends that solver's part, and the others go on.
  void guarded(TimedSolver& timed, FunctionRef<void()> work) {
    BenchResult& result = result_of(timed);
    try {
      if (result.verdict == Verdict::kAC) work();
    } catch (const BenchFailure& failure) {
      result = {result.name, result.confined, result.command, failure.verdict, failure.message};
    } catch (const SystemError& error) {
      result = {result.name, result.confined, result.command, std::nullopt, printable(error.what())};
    }
  }

  void for_each_passing(FunctionRef<void(TimedSolver&)> work) {
    for (TimedSolver& timed : timed_solvers_) guarded(timed, [&] { work(timed); });
  }

  // Places the threads on the pinned CPUs, starting at index `first`.
  [[nodiscard]] Placement place_for(int threads, std::size_t first = 0) const {
    const std::vector<int>& ids = report_.machine.pinned_ids;
    Placement placement = {threads};
    if (ids.empty() || !report_.machine.topology->is_this_machine()) return placement;
    for (int thread = 0; thread < threads; ++thread)
      placement.cpus.push_back(ids[(first + thread) % ids.size()]);
    return placement;
  }
  [[nodiscard]] Placement usual_place() const { return place_for(setting_.threads); }

  static bool takes_threads(const TimedSolver& timed) {
    return timed.solver && timed.solver->takes_threads();
  }
  [[nodiscard]] bool any_takes_threads() const { return std::ranges::any_of(timed_solvers_, takes_threads); }

  void check_thread_options() const {
    if (any_takes_threads() && plan_.thread_counts.empty())
      throw BadInput("a command has {threads}, so give --thread-counts to fill it in");
    if (!any_takes_threads() && setting_.threads > 1 && any_is_passing())
      throw BadInput(
          "--thread-counts fills in {threads}, which no solver's command has; put it in --command, after --, "
          "or in --run LANG=COMMAND");
  }

  void require_same_puzzles(const BenchSetting& then) const {
    if (then.hash == setting_.hash) return;
    throw BadInput("the baseline was timed on other puzzles: " + counted(then.count, "puzzle") + " of " +
                   then.workload + (then.is_built_in ? " with seed " + std::to_string(then.seed) : ""));
  }

  // Grows the set until the slowest solver takes long enough. That is also the warm-up.
  void choose_puzzles() {
    const std::size_t most = setting_.batching == Batching::kOff ? 500 : 2'000'000;
    double first_seconds = 0;
    for (std::size_t count = plan_.count.value_or(3);;) {
      input_.emplace(plan_.puzzles(count), setting_.batching, setting_.batch_size);
      setting_.count = input_->puzzles().size();
      setting_.hash = hash_of(input_->puzzles());
      if (report_.stored) require_same_puzzles(report_.stored->setting);
      double slowest = 0;
      for_each_passing([&](TimedSolver& timed) {
        slowest = std::max(slowest, run_timed(*timed.solver, *input_, usual_place()).timing.seconds);
      });
      if (first_seconds == 0) first_seconds = slowest;
      // In a batch, the first few puzzles are mostly start-up.
      const double wanted = setting_.batching == Batching::kOff
                                ? kRoundSeconds
                                : std::clamp(5 * first_seconds, kRoundSeconds, 8 * kRoundSeconds);
      if (plan_.count || slowest >= wanted || slowest == 0 || count == most) return;
      count = std::min(most, static_cast<std::size_t>(static_cast<double>(count) *
                                                      std::clamp(1.2 * wanted / slowest, 1.5, 30.0)));
    }
  }

  // Start-up is the time on no puzzle, where the solver can take that, or else on the easier of two extremes.
  void find_easiest_input(TimedSolver& timed) {
    if (easy_inputs_.empty()) {
      if (setting_.batching != Batching::kOff)
        easy_inputs_.emplace_back(std::vector<Puzzle>(), setting_.batching, 1);
      for (const Puzzle& puzzle : {Puzzle(), kOpenPuzzle})
        easy_inputs_.emplace_back(std::vector{puzzle}, setting_.batching, 1);
    }
    std::optional<double> least;
    for (const BenchInput& input : easy_inputs_) {
      try {
        const auto limit = least ? std::optional(2 * *least + 0.1) : std::nullopt;
        const double seconds =
            run_timed(*timed.solver, input, input.parts()[0], usual_place(), limit).timing.seconds;
        if (least && seconds >= *least) continue;
        least = seconds;
        timed.easiest = &input;
      } catch (const BenchFailure& failure) {
        if (failure.verdict == Verdict::kWA && !input.puzzles().empty())
          throw BenchFailure{failure.verdict, "on the extra input that times start-up, " + failure.message};
      }
    }
    if (least <= kRoundSeconds) return;
    result_of(timed).startup_samples = {*least};
    timed.easiest = nullptr;
  }

  // The solvers take turns at every process, so that they meet the same noise. Every other turn goes
  // backwards, so that none always follows the same one.
  void add_round(std::size_t rounds) {
    const std::size_t round = report_.reference.size();
    std::vector<TimedRun> runs(timed_solvers_.size());
    for (std::size_t turn = round; const BenchInput::Part& part : input_->parts()) {
      for (std::size_t i = 0; i < timed_solvers_.size(); ++i) {
        TimedSolver& timed = timed_solvers_[turn % 2 == 0 ? i : timed_solvers_.size() - 1 - i];
        guarded(timed, [&] { runs[timed.index] += run_timed(*timed.solver, *input_, part, usual_place()); });
      }
      ++turn;
    }
    report_.reference.push_back(time_reference_job());
    for_each_passing([&](TimedSolver& timed) {
      BenchResult& result = result_of(timed);
      result.samples.push_back(runs[timed.index].timing.seconds);
      result.cpu_samples.push_back(runs[timed.index].timing.cpu_seconds);
      result.memory.add(runs[timed.index].memory);
    });
    for_each_passing([&](TimedSolver& timed) {
      if (timed.easiest != nullptr)
        result_of(timed).startup_samples.push_back(
            run_timed(*timed.solver, *timed.easiest, usual_place()).timing.seconds);
    });
    progress_.update(round + 1, static_cast<double>(round + 1) / static_cast<double>(rounds));
  }

  // Weak scaling needs `times` times as many puzzles. Those of a file repeat.
  [[nodiscard]] std::vector<Puzzle> more_puzzles(int times) const {
    const std::size_t count = setting_.count * times;
    if (count > kMostBenchPuzzles)
      throw BadInput(fmt::format("--weak would need over {} puzzles; lower --count", kMostBenchPuzzles));
    std::vector<Puzzle> puzzles = plan_.puzzles(count);
    for (std::size_t i = 0; puzzles.size() < count; ++i) puzzles.push_back(Puzzle(puzzles[i]));
    return puzzles;
  }

  // The solvers take turns here too.
  void measure_scaling() {
    std::vector<ScaleRow> rows;
    std::map<int, BenchInput> larger;
    for (const int threads : plan_.thread_counts) {
      const int size = report_.is_weak ? threads : 1;
      rows.push_back({.threads = threads, .size = size, .puzzles = setting_.count * size});
      if (size > 1) larger.try_emplace(size, more_puzzles(size), setting_.batching, setting_.batch_size);
    }
    const auto add_scaling_round = [&](TimedSolver& timed) {
      if (!takes_threads(timed)) return;
      const JobRunner job = {
          [&](const ScaleRow& row) {
            return run_timed(*timed.solver, row.size > 1 ? larger.at(row.size) : *input_,
                             place_for(row.threads))
                .timing;
          },
          [&](int copy) { return run_timed(*timed.solver, *input_, place_for(1, copy)).timing; }};
      BenchResult& result = result_of(timed);
      ScaleSeries series = result.scaling.value_or(ScaleSeries{result.name, setting_.workload, rows});
      time_round(job, series.rows, report_.machine);
      summarise(series.rows, report_.machine);
      result.scaling = std::move(series);
    };
    for (std::size_t round = 1; round <= plan_.runs; ++round) {
      for_each_passing(add_scaling_round);
      progress_.update(round, static_cast<double>(round) / static_cast<double>(plan_.runs));
    }
  }

  const BenchPlan& plan_;
  BenchReport& report_;
  BenchSetting& setting_;
  Supervisor supervisor_;
  std::deque<TimedSolver> timed_solvers_;
  std::optional<BenchInput> input_;
  std::deque<BenchInput> easy_inputs_;
  Progress progress_{"rounds"};
};

}  // namespace

void run_bench_rounds(const std::vector<Submission>& submissions, const BenchPlan& plan,
                      BenchReport& report) {
  try {
    Bench bench(plan, report);
    for (const Submission& submission : submissions) bench.add(submission);
    bench.run();
  } catch (const Interrupted&) {
    if (report.reference.empty()) throw;
    report.interrupted = true;
  }
}

}  // namespace platemaze::internal
