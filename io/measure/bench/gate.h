#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "io/report/statistics.h"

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

}  // namespace platemaze::internal
