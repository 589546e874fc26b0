#include "engine/generate/fair.h"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/generate/families.h"
#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

// Rejection is quicker than the chain when the rough total is over this.
constexpr double kCommon = 8e-10;

// Nearly every denser puzzle with a path of 12 has many others, so the chain could not get from it to 14.
constexpr double kNearTwelve = 0.18;

// After so many visits to the answer, the means of six features over hundreds of chains had stopped moving,
// to within 4% of their standard deviations, at densities from 0.05 to 0.6. A sparse puzzle has fewer
// shortest paths, so its visits come sooner, and more are needed.
constexpr int visits_for(Answer answer, double density) {
  constexpr std::array kFromThirty = {32, 64, 64, 128, 128, 128, 512, 1024};
  static_assert(30 + kDetour * (kFromThirty.size() - 1) == FairSampler::kLongest);
  return kFromThirty[std::max(answer - 30, 0) / kDetour] * (density < 0.25 ? 2 : 1);
}

// Evenly spaced over the range, and so close that they stand for all of it.
std::vector<double> densities_in(Range<Density> range) {
  constexpr int kPoints = 256;
  std::vector<double> densities(range.low == range.high ? 1 : kPoints);
  const double step = (range.high - range.low) / static_cast<double>(densities.size());
  for (double at = range.low + step / 2; double& density : densities) {
    density = at / kFullDensity;
    at += step;
  }
  return densities;
}

}  // namespace

FairSampler::FairSampler(Range<Density> density, Range<Answer> answers, Method method)
    : density_(density), answers_(answers) {
  if (answers.low > kLongest)
    throw std::invalid_argument("a fair sample can be drawn only for answers up to " +
                                std::to_string(kLongest));
  if (answers.low > kShortestPath && density.low > density_of(kDensestChained))
    throw std::invalid_argument(
        "a fair sample of an answer over 12 can be drawn only up to a density of 0.6");
  if (density.high == 0)
    throw std::invalid_argument("the density rounds to 0, and then no puzzle has a path");
  const std::vector<double> densities = densities_in(density);
  double total = 0;
  double usual_density = 0;
  for (const double each : densities) {
    total += rough_total(answers.low, each);
    usual_density += each * rough_total(answers.low, each);
  }
  usual_density /= total;
  if (method == Method::kQuicker && total > kCommon * static_cast<double>(densities.size())) return;
  // The shortest paths lead to one another by way of 12, and in dense puzzles very few of their visits count.
  if (method == Method::kQuicker && answers.low <= 16 && usual_density >= kNearTwelve) return;
  visits_ = visits_for(answers.low, usual_density);

  // The wanted answers share one factor, and so keep their true proportions.
  const auto weights = std::make_shared<Weights>();
  for (const double each : densities) {
    for (Answer answer = answers.low; answer <= answers.high; answer += kDetour)
      weights->add(answer, each, 1 / total);
  }
  // Shorter paths only carry the chain from one puzzle to another, which they do sooner with fewer cells
  // open.
  constexpr double kThinning = 0.8;
  constexpr double kTimeBelow = 0.6;
  double time = kTimeBelow;
  for (Answer answer = answers.low - kDetour; answer > kShortestPath; answer -= kDetour, time *= kTimeBelow) {
    usual_density *= kThinning;
    weights->add(answer, usual_density, time / rough_total(answer, usual_density));
  }
  if (answers.low > kShortestPath && usual_density < kNearTwelve) {
    usual_density = std::min(usual_density * kThinning, 0.05);
    weights->add(kShortestPath, usual_density, time / rough_total(kShortestPath, usual_density));
  } else if (answers.low > kShortestPath) {
    // The chain only starts there, and so leaves at once.
    (*weights)(kShortestPath, kShortestPath + 1) = std::numeric_limits<double>::min();
  }
  weights_ = weights;
}

Puzzle FairSampler::draw(Random& random) const { return weights_ ? by_chain(random) : by_rejection(random); }

Puzzle FairSampler::by_rejection(Random& random) const {
  const Generator generator({.family = Family::kRandom, .seed = random.next(), .density = density_});
  std::vector<Puzzle> puzzles;
  std::vector<Answer> answers;
  for (std::uint64_t tried = 0;; tried += puzzles.size()) {
    puzzles.resize(std::clamp<std::size_t>(tried, 1, Selection::kCapacity));
    answers.resize(puzzles.size());
    generator.fill(tried, puzzles);
    solve(puzzles, answers);
    const auto found = std::ranges::find_if(answers, [&](Answer each) { return answers_.contains(each); });
    if (found != answers.end()) return puzzles[found - answers.begin()];
  }
}

// It stops after a number of visits, and not of steps. The first visit after a given step would favour the
// puzzles that are easy to reach.
Puzzle FairSampler::by_chain(Random& random) const {
  Chain chain(*weights_, random);
  for (int visits = visits_; visits > 0;) {
    chain.advance();
    if (answers_.contains(chain.answer()) && chain.happens(1 / chain.shortest_paths())) --visits;
  }
  return shuffled(puzzle_of(chain.open()), random);
}

}  // namespace platemaze::internal
