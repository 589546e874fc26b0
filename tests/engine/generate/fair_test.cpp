#include "engine/generate/fair.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>
#include <thread>

#include "engine/generate/families.h"
#include "engine/parallel/thread_pool.h"
#include "engine/search/census.h"
#include "engine/search/witness.h"
#include "engine/sets/rare_shares.h"

namespace platemaze::internal {
namespace {

constexpr Range<Density> between(double low, double high) { return {density_of(low), density_of(high)}; }

ThreadPool all_cores() { return ThreadPool(static_cast<int>(std::thread::hardware_concurrency())); }

class Mean {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }

  [[nodiscard]] double value() const { return sum_ / count_; }
  [[nodiscard]] double error() const {
    return std::sqrt((squares_ / count_ - value() * value()) / (count_ - 1));
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

int groups_in(const Puzzle& puzzle) {
  int groups = 0;
  for (Cube left(puzzle.plates); left; ++groups) {
    for (Cube front = Cube::only(left.first()); front;
         front = (front.beside<kEast>() | front.beside<kSouth>()) & left)
      left = left - front;
  }
  return groups;
}

// None of these is found by the chain's own code.
std::map<std::string, Mean> features_of(std::span<const Puzzle> puzzles) {
  std::map<std::string, Mean> means;
  for (const Puzzle& puzzle : puzzles) {
    const Witness witness = find_witness(puzzle, kUnsettled);
    int downs = 0;
    for (int i = 0; i < witness.answer; ++i) downs += witness.cells[i + 1] == witness.cells[i] - kUp ? 1 : 0;
    means["answer"].add(witness.answer);
    means["open cells"].add(puzzle.open_cells());
    means["groups"].add(groups_in(puzzle));
    means["log of best arrangements"].add(std::log(take_census(puzzle)[witness.answer]));
    means["steps down"].add(downs);
  }
  return means;
}

// Returns the differences, in standard errors.
std::string expect_alike(std::span<const Puzzle> chained, std::span<const Puzzle> drawn) {
  const auto expected = features_of(drawn);
  std::string differences = fmt::format("{} against {}", chained.size(), drawn.size());
  for (const auto& [name, mean] : features_of(chained)) {
    const double error = std::hypot(mean.error(), expected.at(name).error());
    EXPECT_NEAR(mean.value(), expected.at(name).value(), 3.5 * error) << name;
    if (error > 0)
      differences += fmt::format(", {} {:+.1f}", name, (mean.value() - expected.at(name).value()) / error);
  }
  return differences;
}

std::vector<Puzzle> chained(Range<Density> density, Range<Answer> answers, std::size_t count) {
  const FairSampler sampler(density, answers, FairSampler::Method::kChain);
  std::vector<Puzzle> puzzles(count);
  all_cores().for_each(count, [&](std::size_t i) {
    Random random(answers.low + density.low, i);
    puzzles[i] = sampler.draw(random);
  });
  return puzzles;
}

// Those of so many random puzzles that have each answer in the range, in order.
std::map<Answer, std::vector<Puzzle>> drawn(Range<Density> density, Range<Answer> answers,
                                            std::size_t tries) {
  constexpr std::size_t kBatch = 10'000;
  const Generator generator({.family = Family::kRandom, .seed = 2, .density = density});
  std::vector<std::vector<std::pair<Answer, Puzzle>>> kept(tries / kBatch);
  all_cores().for_each(kept.size(), [&](std::size_t batch) {
    std::vector<Puzzle> puzzles(kBatch);
    std::vector<Answer> found(kBatch);
    generator.fill(batch * kBatch, puzzles);
    solve(puzzles, found);
    for (std::size_t i = 0; i < kBatch; ++i) {
      if (answers.contains(found[i])) kept[batch].emplace_back(found[i], puzzles[i]);
    }
  });
  std::map<Answer, std::vector<Puzzle>> by_answer;
  for (const auto& batch : kept) {
    for (const auto& [answer, puzzle] : batch) by_answer[answer].push_back(puzzle);
  }
  return by_answer;
}

// By answer and density.
using Shares = std::map<std::pair<Answer, double>, Mean>;

Shares estimated(Answer longest, const std::vector<double>& densities, std::uint64_t steps,
                 std::uint64_t seed) {
  const RareShares chain(longest, densities.back(), steps);
  std::vector<RareShares::Run> runs(RareShares::kRuns);
  all_cores().for_each(runs.size(), [&](std::size_t i) { runs[i] = chain.run(seed, i, [] {}); });
  Shares shares;
  for (const RareShares::Run& run : runs) {
    for (Answer answer = kShortestPath; answer <= longest; answer += kDetour) {
      for (const double density : densities) shares[{answer, density}].add(run.share(answer, density));
    }
  }
  return shares;
}

// Returns the estimate over the count.
double expect_alike(const Mean& share, std::size_t count, std::size_t tries) {
  const double counted = static_cast<double>(count) / static_cast<double>(tries);
  EXPECT_NEAR(share.value(), counted, 3.5 * std::hypot(share.error(), counted / std::sqrt(count)));
  EXPECT_LT(share.error(), share.value() / 8);
  return share.value() / counted;
}

TEST(FairSampler, ChainAgreesWithRejection) {
  const auto density = between(0.25, 0.35);
  std::vector<Puzzle> expected;
  for (const auto& [answer, puzzles] : drawn(density, {20, kLongestPath}, 3'000'000))
    expected.insert(expected.end(), puzzles.begin(), puzzles.end());
  expect_alike(chained(density, {20, kLongestPath}, 250), expected);
}

TEST(FairSampler, RejectionIsFairToo) {
  const Generator generator({.family = Family::kFair, .answers = {{16, 16}}});
  std::vector<Puzzle> puzzles(1000);
  generator.fill(0, puzzles);
  expect_alike(puzzles, drawn(kUsualDensity, {16, 16}, 500'000)[16]);
}

// Puzzles that came from one another would share a plate.
TEST(FairSampler, GivesUnrelatedPuzzlesWithTheAnswer) {
  std::set<Plate> plates;
  const Generator generator({.family = Family::kFair, .answers = {{32, 32}}});
  for (int i = 0; i < 20; ++i) {
    const Puzzle puzzle = generator.puzzle(i);
    EXPECT_EQ(solve(puzzle, {}, Search::kExhaustive), 32);
    for (const Plate plate : least_rearrangement(puzzle).plates) plates.insert(plate);
  }
  EXPECT_EQ(plates.size(), 20 * kSide);
}

TEST(FairSampler, GivesBarePathsAtTheLeastDensity) {
  for (const Answer answer : {12, 14, 40}) {
    const Puzzle puzzle =
        Generator({.family = Family::kFair, .density = {{0, 1}}, .answers = {{answer, 99}}}).puzzle(0);
    EXPECT_EQ(solve(puzzle), answer);
    EXPECT_EQ(puzzle.open_cells(), answer + 1);
  }
}

// From a path of 12 to these is the longest way that the chain must go.
TEST(FairSampler, ReachesShortAnswersInDensePuzzles) {
  for (const Answer answer : {14, 16, 18}) {
    const Generator generator(
        {.family = Family::kFair, .density = between(0.57, 0.6), .answers = {{answer, answer}}});
    EXPECT_EQ(solve(generator.puzzle(0)), answer);
  }
}

TEST(FairSampler, RefusesWhereTheChainIsUnchecked) {
  const auto make = [](Range<Density> density, Range<Answer> answers) {
    return Generator({.family = Family::kFair, .density = density, .answers = answers});
  };
  EXPECT_NO_THROW(make(between(0.6, 1), {FairSampler::kLongest, 99}));
  EXPECT_THROW(make(kUsualDensity, {FairSampler::kLongest + 1, 99}), std::invalid_argument);
  EXPECT_THROW(make(between(0.61, 1), {30, 30}), std::invalid_argument);
  EXPECT_THROW(make(between(1, 1), {14, 14}), std::invalid_argument);
  EXPECT_THROW(make(between(0, 0), {12, 12}), std::invalid_argument);
  EXPECT_EQ(make(between(1, 1), {12, 14}).puzzle(0), kOpenPuzzle);
}

TEST(RareShares, AgreeWithCounting) {
  constexpr std::size_t kTries = 10'000'000;
  Shares shares = estimated(18, {0.2}, 12'000'000, 1);
  auto puzzles = drawn(between(0.2, 0.2), {12, 18}, kTries);
  for (const Answer answer : {12, 14, 16, 18})
    expect_alike(shares[{answer, 0.2}], puzzles[answer].size(), kTries);
}

// These take some fifteen minutes, so `scripts/full-check fair` runs them.
TEST(DISABLED_Thoroughly, TheChainAgreesWithRejectionAndCounting) {
  constexpr std::size_t kTries = 1'000'000'000;
  Shares shares = estimated(28, {0.28, 0.33, 0.42}, 200'000'000, 1);
  for (const auto& [low, high] : {std::pair{0.28, 0.28}, {0.33, 0.33}, {0.42, 0.42}, {0.2, 0.5}}) {
    for (const auto& [answer, puzzles] : drawn(between(low, high), {22, 28}, kTries)) {
      std::string line = fmt::format("{}..{} at {}: ", low, high, answer);
      SCOPED_TRACE(line);
      line += expect_alike(chained(between(low, high), {answer, answer}, 1500), puzzles);
      if (low == high)
        line += fmt::format(", share {:.3f}", expect_alike(shares[{answer, low}], puzzles.size(), kTries));
      fmt::print("{}\n", line);
    }
  }
}

// These are where the chain takes over at the least answers.
TEST(DISABLED_Thoroughly, TheChainAgreesWithRejectionAtOtherDensities) {
  for (const auto& [density, answer] :
       {std::pair{0.08, 12}, {0.11, 14}, {0.14, 16}, {0.55, 18}, {0.55, 20}}) {
    SCOPED_TRACE(density);
    const auto range = between(density, density);
    fmt::print("{} at {}: {}\n", density, answer,
               expect_alike(chained(range, {answer, answer}, 300),
                            drawn(range, {answer, answer}, 1'000'000'000)[answer]));
  }
}

}  // namespace
}  // namespace platemaze::internal
