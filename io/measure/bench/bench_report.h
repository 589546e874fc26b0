#pragma once

#include "engine/core/solution.h"
#include "io/base/text/errors.h"
#include "io/measure/bench/comparison.h"
#include "io/measure/study.h"

namespace platemaze::internal {

struct SlowPuzzle {
  Puzzle puzzle;
  std::size_t workload;  // its index in the report
  std::size_t number;    // within that, from 1
  double seconds = 0;
  bool is_over_limit = false;  // of time, which `seconds` then is
  std::optional<double> baseline_seconds;
  Census census;
  std::optional<std::string> saved_as;  // printable

  [[nodiscard]] std::optional<double> ratio() const {
    return baseline_seconds ? std::optional(seconds / *baseline_seconds) : std::nullopt;
  }
};

// Those of the last solver, with the slowest first.
struct SlowestPuzzles {
  std::vector<SlowPuzzle> puzzles;  // none unless the search was finished
  std::size_t candidates = 0;
  std::size_t tried = 0;  // of those
};

struct BenchReport {
  Machine machine;
  std::string command;  // printable
  bool is_weak = false;
  std::vector<Comparison> workloads;  // each has the same solvers
  std::optional<SlowestPuzzles> slowest;
  bool interrupted = false;

  // The first workload on which a solver was not accepted. Failing that, it is the one with the highest
  // ratio, among those that fail the gate if any does.
  [[nodiscard]] const Comparison& worst() const;
  // These are not about scaling, and leave out what the user was told at the start.
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] ExitStatus exit_status() const;
};

SpeedStudy study_of(const BenchReport& report);
std::string to_csv(const BenchReport& report);
std::string to_junit(const BenchReport& report);
std::string to_json(const BenchReport& report);

// Gives one for each workload. Throws BadInput.
std::vector<BenchBaseline> bench_baselines_from_json(std::string_view text);

}  // namespace platemaze::internal
