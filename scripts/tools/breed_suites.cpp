// breed_suites < RECORDS: prints the full suite up to its extremes. Its start is the quick one. The records
// are the puzzles that take too long to breed here.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/generate/families.h"
#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/check/experiments/catalogue.h"
#include "io/check/experiments/probes.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/puzzle_stream.h"

namespace platemaze::internal {
namespace {

using enum Family;

constexpr std::array kFamilies = {kDescents, kNearMiss, kUnique, kDecoy, kLong, kCrowded, kEdge, kRandom};

// What the true solver and each form of each mistake print, with the true one first.
std::vector<Answer> answers_of_all(const Puzzle& puzzle) {
  std::vector<Answer> answers = {solve(puzzle)};
  for (const Mistake& mistake : catalogue()) {
    for (const SolverModel& variant : mistake.variants) answers.push_back(solve_with(variant, puzzle));
  }
  return answers;
}

class SuiteBuilder {
 public:
  explicit SuiteBuilder(ThreadPool& pool) : pool_(pool) {}

  [[nodiscard]] const std::vector<Puzzle>& suite() const { return suite_; }

  void add(const Puzzle& puzzle) {
    if (seen_.insert(least_rearrangement(puzzle)).second) suite_.push_back(puzzle);
  }

  Puzzle breed(Family family, std::optional<Answer> answer = std::nullopt) {
    Recipe recipe = {.family = family, .seed = ++seeds_used_, .effort = UINT64_MAX};
    if (answer) recipe.answers = {*answer, *answer};
    return Generator(recipe).puzzle(seeds_used_);
  }

  // Greedily, the cheap puzzles that part the most solvers which have so far printed the same. Parting one
  // from the true solver catches it, and counts for far more; parting two others helps to name the mistake.
  void add_diagnostic(std::vector<Puzzle> pool) {
    constexpr std::size_t kPoolSize = 1200;
    constexpr double kCatching = 50;
    constexpr std::uint64_t kCheap = 150'000;
    for (Puzzle& record : pool) record = Snake::within(record).puzzle();
    for (int i = 0; pool.size() < kPoolSize; ++i) {
      const Puzzle bred = breed(kFamilies[i % kFamilies.size()]);
      if (cost_of(bred) <= kCheap) pool.push_back(bred);
      if (i % 8 == 0) pool.push_back(shuffled(broken_snake(i, random_), random_));
    }
    std::vector<std::vector<Answer>> printed(pool.size());
    pool_.for_each(pool.size(), [&](std::size_t i) { printed[i] = answers_of_all(pool[i]); });

    const std::size_t solvers = printed[0].size();
    std::vector<double> worth(solvers * solvers, 1);
    std::fill_n(worth.begin(), solvers, kCatching);
    const auto for_parted = [&](std::size_t puzzle, const auto& visit) {
      for (std::size_t a = 0; a < solvers; ++a) {
        for (std::size_t b = a + 1; b < solvers; ++b) {
          if (printed[puzzle][a] != printed[puzzle][b]) visit(worth[a * solvers + b]);
        }
      }
    };
    while (suite_.size() < static_cast<std::size_t>(Suite::kDiagnostic)) {
      std::vector<double> scores(pool.size());
      for (std::size_t i = 0; i < pool.size(); ++i) {
        if (!seen_.contains(least_rearrangement(pool[i])))
          for_parted(i, [&](double pair) { scores[i] += pair; });
      }
      const std::size_t best = std::ranges::max_element(scores) - scores.begin();
      add(pool[best]);
      // Parting a pair again is still worth a little: real solvers differ from the catalogue in details.
      for_parted(best, [](double& pair) { pair /= 64; });
    }
  }

  // For each order up to mirror, a puzzle whose only best arrangement has it. The turns run through
  // every turn at every layer.
  void add_every_order() {
    PerLayer order = {0, 1, 2, 3, 4};
    do {
      if (order.front() > order.back()) continue;
      const Puzzle bred = breed(kUnique);
      const auto stack = stack_of(Faces(bred), find_witness(bred, solve(bred)).arrangement);
      Puzzle puzzle;
      for (int z = 0; z < kSide; ++z) {
        const int turn = z == 0 ? static_cast<int>(suite_.size() % kTurns) : random_.below(kTurns);
        puzzle.plates[order[z]] = turned(stack[z], kTurns - turn);
      }
      add(puzzle);
    } while (std::next_permutation(order.begin(), order.end()));
  }

  // So that a slow solver shows any wrong answer before it times out.
  void sort_by_cost(Suite from, Suite to) {
    std::map<Puzzle, std::pair<bool, std::uint64_t>> costs;
    const auto part =
        std::span(suite_).first(static_cast<std::size_t>(to)).subspan(static_cast<std::size_t>(from));
    for (const Puzzle& puzzle : part) costs[puzzle] = {kind_of(puzzle) == TestKind::kSlow, cost_of(puzzle)};
    std::ranges::stable_sort(part, {}, [&](const Puzzle& puzzle) { return costs[puzzle]; });
  }

  // An exported package shows the first test as its sample.
  void put_a_path_first() {
    const auto solvable =
        std::ranges::find_if(suite_, [](const Puzzle& puzzle) { return solve(puzzle) != kNoPath; });
    std::rotate(suite_.begin(), solvable, solvable + 1);
  }

  void fill_up(Suite suite, std::span<const Family> families = kFamilies) {
    for (std::size_t i = 0; suite_.size() < static_cast<std::size_t>(suite); ++i)
      add(breed(families[i % families.size()]));
  }

 private:
  ThreadPool& pool_;
  Random random_{0};
  std::uint64_t seeds_used_ = 1;
  std::vector<Puzzle> suite_;
  std::set<Puzzle> seen_;
};

void print_suite() {
  constexpr int kDecoysOfEach = 6;
  constexpr Suite kBeforeShapes{1200};
  ThreadPool pool(default_threads());
  const std::vector<Puzzle> records = read_puzzles({.inputs = list_inputs({})}, pool);
  SuiteBuilder builder(pool);
  builder.add_diagnostic(records);
  builder.add(Puzzle{});
  builder.add(kOpenPuzzle);
  for (int i = 0; i < 2 * kDecoysOfEach; ++i)
    builder.add(builder.breed(kDecoy, kShortestPath + kDetour * (i % 2)));
  builder.add_every_order();
  for (Answer answer = kShortestPath; answer < solve(records.front()); answer += kDetour)
    builder.add(builder.breed(kLong, answer));
  for (const Puzzle& record : records) builder.add(record);
  builder.fill_up(Suite::kQuick);
  for (int i = 0; i < 4; ++i) builder.add_every_order();
  builder.fill_up(kBeforeShapes);
  builder.fill_up(Suite{static_cast<std::size_t>(Suite::kFull) - kExtremeCount}, std::array{kShapes});
  builder.sort_by_cost(Suite{}, Suite::kDiagnostic);
  builder.sort_by_cost(Suite::kDiagnostic, Suite::kQuick);
  builder.put_a_path_first();
  for (const Puzzle& puzzle : builder.suite()) fmt::print("{}\n", digits_of(puzzle));
}

}  // namespace
}  // namespace platemaze::internal

int main() { platemaze::internal::print_suite(); }
