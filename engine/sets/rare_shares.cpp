// A run starts at a bare path of 12, and ends when it has come back to such a path so many times. By Kac's
// formula, its expected visits to any state are then that number, times the state's weight, over the weight
// of all bare paths. That last is known exactly, so no count of random puzzles is needed as a scale.

#include "engine/sets/rare_shares.h"

#include <algorithm>
#include <cmath>

namespace platemaze::internal {
namespace {

constexpr int kBare = kShortestPath + 1;  // open cells

// Denser puzzles so often answer 12 that they can be counted, and the chain would be slow to leave them.
constexpr double densest_at(Answer answer) { return answer == kShortestPath ? 0.2 : kDensestChained; }

}  // namespace

bool RareShares::reaches(Answer answer, double density) {
  // Below this, the chance of a puzzle may be too small for a double.
  constexpr double kLeast = 1e-5;
  return density >= kLeast && density <= densest_at(answer);
}

// The chain spends equally long at each answer, and some time at every density up to the highest, so it
// serves them all. It favours the sparse ones, where it moves more freely.
RareShares::RareShares(Answer longest, double densest, std::uint64_t steps) {
  constexpr double kSparsest = 0.01;
  constexpr double kSpacing = 0.05;
  constexpr double kTimeAtNext = 0.8;
  double all_time = 0;
  const auto spend = [&](double time, Answer answer, double density) {
    weights_.add(answer, density, time / rough_total(answer, density));
    all_time += time;
  };
  for (Answer answer = kShortestPath; answer <= longest; answer += kDetour) {
    for (int i = 0; i <= std::lround(std::min(densest, densest_at(answer)) / kSpacing); ++i)
      spend(std::pow(kTimeAtNext, i), answer, std::max(i * kSpacing, kSparsest));
  }
  // Every estimate rests on the returns, so there must be many.
  spend(all_time / 10, kShortestPath, kSparsest);
  const double looks = static_cast<double>(steps) / kRuns / Chain::kStepsAtOnce;
  returns_ = static_cast<std::uint64_t>(std::ceil(looks * weight_of_bare_paths() / all_time));
}

double RareShares::weight_of_bare_paths() const {
  return SnakePath::kPathsOfTwelve * weights_(kShortestPath, kBare);
}

RareShares::Run RareShares::run(std::uint64_t seed, std::uint64_t number, FunctionRef<void()> check) const {
  // The last streams, since the puzzles that are counted have the first.
  Random random(seed, ~number);
  Chain chain(weights_, random);
  // A puzzle stands for all its arrangements, of which `shortest_paths` counts half.
  const double scale = kArrangementCount / 2.0 * weight_of_bare_paths() / static_cast<double>(returns_);
  Run found;
  for (std::uint64_t returns = 0; returns < returns_;) {
    check();
    chain.advance();
    const int open = chain.open().size();
    found.puzzles(chain.answer(), open) += scale / weights_(chain.answer(), open) / chain.shortest_paths();
    returns += open == kBare ? 1 : 0;
  }
  return found;
}

double RareShares::Run::share(Answer answer, double density) const {
  double share = 0;
  for (int open = 0; open <= kCubeCells; ++open) {
    if (puzzles(answer, open) > 0) share += puzzles(answer, open) * chance_of(open, density);
  }
  return share;
}

}  // namespace platemaze::internal
