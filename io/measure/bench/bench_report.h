#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/base/text/errors.h"
#include "io/measure/bench/timed_run.h"
#include "io/report/data/statistics.h"

namespace platemaze::internal {

enum class Gate { kPassed, kFailed, kInconclusive };

constexpr std::string_view name_of(Gate gate) {
  return gate == Gate::kPassed ? "passed" : gate == Gate::kFailed ? "failed" : "inconclusive";
}

// The whole range of fewer rounds has less confidence than each of four looks needs.
constexpr std::size_t kFewestGateRounds = 8;

// A solver that is slow in a quarter of its runs gets through so many unseen only once in a hundred times.
constexpr std::size_t kFewestRoundsToPass = 16;

constexpr double limit_for(double most_percent) { return 1 + most_percent / 100; }

// Whether a solver is within so many percent of its baseline's time. Only a whole interval settles that.
constexpr Gate gate_for(Interval ratio, std::size_t rounds, double most_percent) {
  const double limit = limit_for(most_percent);
  if (rounds < kFewestGateRounds) return Gate::kInconclusive;
  if (ratio.low > limit) return Gate::kFailed;
  return ratio.high <= limit && rounds >= kFewestRoundsToPass ? Gate::kPassed : Gate::kInconclusive;
}

// How many rounds to have done at the next look, while a gate is inconclusive. At most four looks have
// enough rounds to settle it.
constexpr std::optional<std::size_t> next_look(std::size_t rounds, std::size_t first_look) {
  const std::size_t most = 4 * std::max<std::size_t>(first_look, 12);
  return rounds >= most ? std::nullopt : std::optional(std::clamp(2 * rounds, kFewestGateRounds, most));
}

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
  std::vector<double> samples;
  std::vector<double> reference;
};

struct BenchResult {
  std::string name;
  bool confined = false;
  std::optional<std::string> command;             // that runs it; printable
  std::optional<Verdict> verdict = Verdict::kAC;  // none if it could not be judged
  std::string message;                            // why it is not AC
  // For each round: the time for all the puzzles, and the CPU time.
  std::vector<double> samples;
  std::vector<double> cpu_samples;
  std::vector<double> startup_samples;  // one process, on the easiest input
  PeakMemory memory;
  std::optional<ScaleSeries> scaling;

  [[nodiscard]] bool is_timed() const { return verdict == Verdict::kAC && !samples.empty(); }
};

struct BenchReport {
  Machine machine;
  BenchSetting setting;
  bool is_weak = false;
  std::optional<double> max_slowdown;  // in percent
  std::optional<BenchBaseline> stored;
  std::vector<double> reference;  // for each round, the time of a fixed job, which shows the machine's speed
  std::vector<BenchResult> solvers;
  bool interrupted = false;

  // These have no value for a solver that was not timed, or whose baseline was not.
  [[nodiscard]] std::optional<Estimate> ratio_of(const BenchResult& solver) const;
  [[nodiscard]] std::optional<Gate> gate_of(const BenchResult& solver) const;

  // Whether it is surely past the gate's limit, or is so by an estimate that no more rounds will settle.
  [[nodiscard]] bool is_too_slow(const BenchResult& solver) const;

  // Gives the time for one puzzle without start-up, or nothing if that cannot be told apart from starting.
  [[nodiscard]] std::optional<double> solving_seconds(const BenchResult& solver) const;
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] ExitStatus exit_status() const;

  // Such as "1.31 times the baseline's time (1.25 to 1.36), past the limit of 10%".
  [[nodiscard]] std::string gate_text(const BenchResult& solver) const;
};

std::string to_table(const BenchReport& report);
std::string to_svg(const BenchReport& report);
std::string to_csv(const BenchReport& report);
std::string to_junit(const BenchReport& report);
std::string to_json(const BenchReport& report);

// Throws BadInput.
BenchBaseline bench_baseline_from_json(std::string_view text);

}  // namespace platemaze::internal
