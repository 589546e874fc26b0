#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/measure/bench/timed_run.h"
#include "io/report/data/statistics.h"

// The solvers' times on one workload, and what a gate makes of them.
namespace platemaze::internal {

enum class Gate { kPassed, kInconclusive, kFailed };

constexpr std::string_view name_of(Gate gate) {
  return gate == Gate::kPassed ? "passed" : gate == Gate::kFailed ? "failed" : "inconclusive";
}

struct GateRule {
  // Each look at a growing sample is another chance to be wrong, and so is each workload.
  static constexpr std::size_t kLooks = 4;
  // A solver that is slow in a quarter of its runs gets through so many unseen only once in a hundred times.
  static constexpr std::size_t kFewestRoundsToPass = 16;

  double percent;  // by which a solver may be slower than its baseline
  std::size_t workloads = 1;

  [[nodiscard]] constexpr double limit() const { return 1 + percent / 100; }
  [[nodiscard]] constexpr std::size_t intervals() const { return kLooks * workloads; }
  [[nodiscard]] constexpr std::size_t fewest_rounds() const { return fewest_samples(intervals()); }

  // Only a whole interval settles a gate.
  [[nodiscard]] constexpr Gate judge(Interval ratio, std::size_t rounds) const {
    if (rounds < fewest_rounds()) return Gate::kInconclusive;
    if (ratio.low > limit()) return Gate::kFailed;
    return ratio.high <= limit() && rounds >= kFewestRoundsToPass ? Gate::kPassed : Gate::kInconclusive;
  }

  // How many rounds to have done at the next look, while a gate is inconclusive. At most kLooks have enough
  // rounds to settle it.
  [[nodiscard]] constexpr std::optional<std::size_t> next_look(std::size_t rounds,
                                                               std::size_t first_look) const {
    const std::size_t most = 4 * std::max<std::size_t>(first_look, 12);
    return rounds >= most ? std::nullopt : std::optional(std::clamp(2 * rounds, fewest_rounds(), most));
  }
};

constexpr std::size_t kMostBenchPuzzles = 100'000'000;

// What two runs must share for their times to be compared.
struct BenchSetting {
  std::string workload;  // a built-in one, or else the names of the files; printable
  bool is_built_in = true;
  std::uint64_t seed = 1;
  std::size_t count = 0;
  std::string hash;  // of the puzzles
  Batching batching = Batching::kOff;
  std::size_t batch_size = 1;
  int threads = 1;

  [[nodiscard]] std::size_t processes() const { return (count + batch_size - 1) / batch_size; }
};

// The first solver of an earlier report.
struct BenchBaseline {
  std::string name;  // these three are printable
  std::string cpu;
  std::string version;
  BenchSetting setting;
  std::size_t copies = 1;
  std::vector<double> samples;
  std::vector<double> reference;
  bool is_weak = false;
};

struct BenchResult {
  std::string name;
  bool confined = false;
  std::optional<std::string> command;             // that runs it; printable
  std::string compile_command;                    // printable, or empty
  std::optional<Verdict> verdict = Verdict::kAC;  // none if it could not be judged
  std::string message;                            // why it is not AC
  std::optional<double> startup_seconds;          // for one process, on the easiest input
  std::size_t copies = 1;                         // of each puzzle that it gets, counting the puzzle itself
  // For each round: the time for all the puzzles, and the CPU time. Both are divided by `copies`.
  std::vector<double> samples;
  std::vector<double> cpu_samples;
  PeakMemory memory;
  std::optional<ScaleSeries> scaling;

  [[nodiscard]] bool is_passing() const { return verdict == Verdict::kAC; }
  [[nodiscard]] bool is_timed() const { return is_passing() && !samples.empty(); }
  [[nodiscard]] std::string verdict_text() const { return std::string(verdict ? name_of(*verdict) : "none"); }

  // Its times then mean nothing, and are dropped.
  void fail(std::optional<Verdict> how, std::string why);
  // Does the work if it is passing. A failure there ends its part, and the others go on.
  void attempt(FunctionRef<void()> work);
};

struct Comparison {
  BenchSetting setting;
  std::optional<GateRule> rule;
  std::optional<BenchBaseline> stored;
  std::vector<double> reference;  // for each round, the time of a fixed job, which shows the machine's speed
  std::vector<BenchResult> solvers;

  [[nodiscard]] std::size_t rounds() const { return reference.size(); }
  [[nodiscard]] bool is_baseline(const BenchResult& solver) const {
    return !stored && &solver == solvers.data();
  }

  // These have no value for a solver that was not timed, or whose baseline was not.
  [[nodiscard]] std::optional<Estimate> ratio_of(const BenchResult& solver) const;
  [[nodiscard]] std::optional<Gate> gate_of(const BenchResult& solver) const;

  // Whether it is surely past the gate's limit, or is so by an estimate that no more rounds will settle.
  [[nodiscard]] bool is_too_slow(const BenchResult& solver) const;
  // Such as "1.31 times the baseline's time on mixed (1.25 to 1.36) after 8 rounds, past the limit of 10%".
  [[nodiscard]] std::string gate_text(const BenchResult& solver) const;

  // The time for one puzzle in the median round, if it was timed.
  [[nodiscard]] std::optional<double> seconds_a_puzzle(const BenchResult& solver) const;
  // The stored baseline's, adjusted by the reference job to this run.
  [[nodiscard]] std::optional<double> stored_seconds_a_puzzle() const;
  // The solver's without start-up, if that can be told apart.
  [[nodiscard]] std::optional<double> solving_seconds(const BenchResult& solver) const;
};

}  // namespace platemaze::internal
