#pragma once

#include <cstdint>

#include "engine/core/function_ref.h"
#include "engine/generate/chain.h"

namespace platemaze::internal {

// Estimates the shares of answers that are too rare to count, with independent runs of the chain. Each run's
// estimate is right on average however short the run is, so their spread gives an interval.
class RareShares {
 public:
  static constexpr std::uint64_t kRuns = 256;
  static constexpr Answer kLongest = 50;
  // With fewer, only the estimates that came out high would seem certain enough to show.
  static constexpr std::uint64_t kFewestSteps = 10'000'000;

  // All the runs together take about so many steps.
  RareShares(Answer longest, double densest, std::uint64_t steps);

  // What one run found: how many puzzles there are with each answer and each count of open cells.
  struct Run {
    ByLengthAndCells puzzles;

    [[nodiscard]] double share(Answer answer, double density) const;
  };

  // It often calls `check`, which may throw to stop the work.
  [[nodiscard]] Run run(std::uint64_t seed, std::uint64_t number, FunctionRef<void()> check) const;

  // Whether the runs visit enough such puzzles to tell.
  static bool reaches(Answer answer, double density);

 private:
  [[nodiscard]] double weight_of_bare_paths() const;

  Weights weights_;
  std::uint64_t returns_;
};

}  // namespace platemaze::internal
