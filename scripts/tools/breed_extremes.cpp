// Prints the last part of the full suite: puzzles at the extreme of each trait, and needles. Each has one
// best arrangement apart from its mirror, or a few, so that a solver which loses one seldom has another to
// save it.

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "engine/generate/breeding.h"
#include "engine/generate/families.h"
#include "engine/generate/snake.h"
#include "engine/generate/suites.h"
#include "engine/parallel/thread_pool.h"
#include "engine/search/witness.h"
#include "io/check/experiments/traits.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

// How much worse than the last a step of annealing may be.
double slack(double temperature, Random& random) {
  constexpr int kGrain = 1 << 20;
  return -temperature * std::log((1.0 + random.below(kGrain)) / kGrain);
}

// Fast solvers deal with descents in a stage of their own, so half of the puzzles must have one.
Cube unique_snake(Answer answer, bool descends, Random& random) {
  for (Effort effort(UINT64_MAX);;) {
    const Cube snake = *breed_snake({answer, Ties::kOnlyTheMirror}, random, effort);
    if (answer == kShortestPath || must_descend(puzzle_of(snake), answer) == descends) return snake;
  }
}

// A climb's result depends much on its snake, so many start, and the better half go on for twice as long.
Puzzle best_needle(Answer answer, bool descends, Random& random) {
  constexpr std::size_t kSnakes = 32;
  struct Entry {
    Cube snake;
    Puzzle best;
    std::uint32_t paths = 0;
  };
  std::vector<Entry> entries(answer == kShortestPath ? kSnakes / 8 : kSnakes);
  for (Entry& entry : entries) entry.snake = unique_snake(answer, descends, random);
  Effort effort(UINT64_MAX);
  for (int patience = 20; entries.size() > 1; patience *= 2, entries.resize(entries.size() / 2)) {
    for (Entry& entry : entries) {
      const Analysis found(with_most_paths(entry.snake, patience, random, effort));
      if (found.census.with_path() > entry.paths)
        entry = {entry.snake, found.puzzle, found.census.with_path()};
    }
    std::ranges::stable_sort(entries, std::greater(), &Entry::paths);
  }
  return entries[0].best;
}

// Anneals a snake of at most that length. It may have rivals on the way, at a price.
Puzzle best_snake(const Trait<Path>& trait, int longest, Random& random) {
  constexpr int kRestarts = 4;
  constexpr int kDraws = 3'000'000;
  constexpr double kPriceOfRivals = 0.3;
  constexpr double kWorthOfAMove = 0.05;
  std::pair<double, Cube> best = {-1, {}};
  for (int restart = 0; restart < kRestarts; ++restart) {
    SnakePath snake = SnakePath::some_of_twelve(random);
    double worth = -HUGE_VAL;
    for (int draw = 0; draw < kDraws; ++draw) {
      const SnakePath::Rewrite rewrite = {static_cast<SnakePath::Rewrite::Kind>(random.below(4)),
                                          random.below(snake.length() - 1), random.below(8),
                                          static_cast<SnakePath::Step>(random.below(SnakePath::kSteps))};
      const int length = snake.length_after(rewrite);
      const Cube cells = length <= longest ? snake.cells_after(rewrite) : Cube();
      if (!cells) continue;
      const double gross = trait.of(trace_path({}, cells, Cube::exit()).path()) + kWorthOfAMove * length;
      const double spare = std::min(gross - worth + slack(0.25, random), 4.0);
      if (spare < 0) continue;
      const auto most = static_cast<std::uint64_t>(std::exp(spare / kPriceOfRivals) - 1);
      const auto rivals = count_rivals(cells, {length, Ties::kOnlyTheMirror}, most);
      if (!rivals) continue;
      snake.apply(rewrite);
      worth = gross - kPriceOfRivals * std::log1p(*rivals);
      if (*rivals == 0 && gross > best.first) best = {gross, cells};
    }
  }
  return puzzle_of(best.second);
}

struct Wanted {
  const Trait<const Analysis&>& trait;
  Answer answer;
  bool descends;
  std::uint32_t
      most_ties;  // as a plate that is nearly full, or chequered, has the same cell open at most turns

  // It is negative for a puzzle that will not do. Most traits are 0 until many cells are open, so those count
  // too.
  [[nodiscard]] double worth_of(const Puzzle& puzzle) const {
    constexpr double kWorthOfACell = 0.002;
    if (solve(puzzle) != answer || (descends && !must_descend(puzzle, answer))) return -1;
    const Analysis analysis(puzzle);
    if (analysis.census[answer] > most_ties) return -1;
    return std::log1p(trait.of(analysis)) + kWorthOfACell * puzzle.open_cells();
  }
};

// Moves are saved only where a longer way exists too, and toggling seldom makes one. So this opens cells
// around longer snakes, until one gets a short cut with some of the trait.
Puzzle start_for(const Wanted& wanted, Random& random) {
  constexpr int kTries = 8000;
  const Goal goal = {wanted.answer, wanted.descends ? Ties::kOnlyDescents : Ties::kAny};
  for (int tries = 0; tries < kTries && wanted.answer > kShortestPath; ++tries) {
    Effort effort(UINT64_MAX);
    const Cube snake = *breed_snake({wanted.answer + kDetour * (1 + random.below(4))}, random, effort);
    const Puzzle puzzle = opened(snake, kCubeCells / 2, goal, random);
    if (wanted.worth_of(puzzle) > 0 && wanted.trait.of(Analysis(puzzle)) > 0) return puzzle;
  }
  return puzzle_of(unique_snake(wanted.answer, wanted.descends, random));
}

// Anneals a puzzle by toggling cells.
Puzzle best_puzzle(const Wanted& wanted, Random& random) {
  constexpr int kRestarts = 4;
  constexpr int kSteps = 8000;
  std::pair<double, Puzzle> best = {-1, {}};
  for (int restart = 0; restart < kRestarts; ++restart) {
    Puzzle puzzle = start_for(wanted, random);
    double worth = wanted.worth_of(puzzle);
    for (int step = kSteps; step > 0; --step) {
      if (worth > best.first) best = {worth, puzzle};
      Puzzle next = puzzle;
      for (int toggles = 1 + random.below(2); toggles > 0; --toggles) next.toggle(random.below(kCubeCells));
      const double found = wanted.worth_of(next);
      if (found >= std::max(worth - slack(0.03 * step / kSteps, random), 0.0)) puzzle = next, worth = found;
    }
  }
  return best.second;
}

void print_extremes() {
  std::vector<std::function<Puzzle(Random&)>> jobs;
  for (const Trait<Path>& trait : path_traits()) {
    for (const int longest : {16, 18, 20, 22, 24, 28, 32, 36, 42, 48})
      jobs.emplace_back([&, longest](Random& random) { return best_snake(trait, longest, random); });
  }
  for (const Trait<const Analysis&>& trait : puzzle_traits()) {
    if (trait.has_family) continue;
    for (const Answer answer : {12, 14, 16, 18, 20, 24}) {
      jobs.emplace_back(std::bind_front(best_puzzle, Wanted{trait, answer, false, 8}));
      jobs.emplace_back(std::bind_front(best_puzzle, Wanted{trait, answer, answer > kShortestPath, 2}));
    }
  }
  constexpr std::array kNeedleAnswers = {12, 14, 14, 14, 16, 16, 16, 18, 18, 20, 20, 22, 24};
  for (std::size_t i = 0; jobs.size() < kExtremeCount; ++i) {
    jobs.emplace_back([=](Random& random) {
      return best_needle(kNeedleAnswers[i % kNeedleAnswers.size()], i % 2 == 0, random);
    });
  }
  std::vector<Puzzle> puzzles(jobs.size());
  ThreadPool(default_threads()).for_each(jobs.size(), [&](std::size_t i) {
    Random random(0, i);
    puzzles[i] = shuffled(jobs[i](random), random);
  });
  for (const Puzzle& puzzle : puzzles) fmt::print("{}\n", digits_of(puzzle));
}

}  // namespace
}  // namespace platemaze::internal

int main() { platemaze::internal::print_extremes(); }
