#include "io/check/experiments/shrink.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/check/experiments/probes.h"

namespace platemaze::internal {
namespace {

// The puzzle with each run of so many of its open cells closed, from the `first` run on.
std::vector<Puzzle> with_chunks_closed(const Puzzle& puzzle, const Puzzle& kept, std::size_t chunk_size,
                                       std::size_t first = 0) {
  std::vector<Puzzle> smaller;
  std::size_t count = 0;
  for (int cell = 0; cell < kCubeCells; ++cell) {
    if (!puzzle.is_open(cell) || kept.is_open(cell) || count++ < first * chunk_size) continue;
    if ((count - 1) % chunk_size == 0) smaller.push_back(puzzle);
    smaller.back().toggle(cell);
  }
  return smaller;
}

// One pass over the open cells. Returns whether any closed.
bool close_chunks(TrialRunner& runner, Puzzle& failing, TrialTest fails, const Puzzle& kept,
                  std::size_t chunk_size) {
  const Puzzle before = failing;
  for (std::size_t first = 0;;) {
    const std::vector<Puzzle> smaller = with_chunks_closed(failing, kept, chunk_size, first);
    const auto hit = runner.find(smaller, fails);
    if (!hit) return failing != before;
    failing = smaller[*hit];
    first += *hit;
  }
}

int rank_of(Answer answer) { return std::max(answer, kShortestPath); }

// A route that fails for its moves has moves away from the exit. This counts the directions of those that two
// routes share, and the layers in which they share them.
int similarity_of(const Route& one, const Route& other) {
  int count = 0;
  for (const int direction : {kDownward, kNorthward, kWestward}) {
    const Cube ours = one.entered[direction];
    const Cube theirs = other.entered[direction];
    count += ours && theirs ? 1 : 0;
    for (int z = 0; z < kSide; ++z) count += ours.layer(z) != 0 && theirs.layer(z) != 0 ? 1 : 0;
  }
  return count;
}

// Puzzles of the same sort as this one, with each shorter length.
std::vector<Puzzle> shorter_than(const Trial& failure, int samples) {
  const Snake snake = Snake::within(failure.puzzle);
  const std::size_t each = samples / ((failure.answer - kShortestPath) / kDetour);
  std::vector<Puzzle> suite =
      snake.puzzle() == failure.puzzle ? std::vector<Puzzle>() : puzzles_of(Suite::kFull);
  std::erase_if(suite, [](const Puzzle& puzzle) { return 2 * puzzle.open_cells() > kCubeCells; });
  std::ranges::stable_sort(suite, std::greater(), &Puzzle::open_cells);
  std::vector<Puzzle> shorter;
  for (int length = kShortestPath; length < failure.answer; length += kDetour) {
    const std::size_t end = shorter.size() + each;
    for (const Puzzle& puzzle : suite) {
      if (shorter.size() < end && solve(puzzle) == length) shorter.push_back(puzzle);
    }
    std::vector<Route> routes(routes_of_length(length).begin(), routes_of_length(length).end());
    std::ranges::stable_sort(routes, std::greater(),
                             [&](const Route& route) { return similarity_of(route, snake.route); });
    for (const Route& route : routes) {
      if (shorter.size() < end) shorter.push_back(snake.arrangement.puzzle_for(route.cells));
    }
  }
  return shorter;
}

// Gives puzzles that make the same stack with fewer plates moved or turned. The boldest changes come first.
std::vector<Puzzle> less_disordered_than(const Puzzle& puzzle) {
  const OrderAndTurns arrangement = Snake::within(puzzle).arrangement;
  std::array<Plate, kSide> layers{};
  for (int z = 0; z < kSide; ++z)
    layers[z] = turned(puzzle.plates[arrangement.order[z]], arrangement.turns[z]);
  std::vector<OrderAndTurns> arrangements = {{}, {.turns = arrangement.turns}, {.order = arrangement.order}};
  for (int z = 0; z < kSide; ++z) {
    arrangements.emplace_back(arrangement).turns[z] = 0;
    PerLayer& order = arrangements.emplace_back(arrangement).order;
    std::swap(order[z], *std::ranges::find(order, z));
  }
  std::vector<Puzzle> candidates;
  for (const OrderAndTurns& each : arrangements) {
    if (each.disorder() < arrangement.disorder()) candidates.push_back(each.puzzle_for(Cube(layers)));
  }
  return candidates;
}

}  // namespace

Puzzle shrink(TrialRunner& runner, Puzzle failing, TrialTest fails, const Puzzle& kept) {
  constexpr int kFewestCellsForChunks = 14;
  for (int chunk_size = 32; chunk_size > 1; chunk_size /= 2) {
    if (failing.open_cells() - kept.open_cells() > std::max(kFewestCellsForChunks, 3 * chunk_size))
      close_chunks(runner, failing, fails, kept, chunk_size);
  }
  // Closing one cell can free another that was needed before.
  while (close_chunks(runner, failing, fails, kept, 1)) {
  }
  return failing;
}

const Trial& simplest_failure(const TrialRunner& runner, TrialTest fails) {
  const auto size_of = [&](const Trial* trial) {
    return std::tuple(!fails(*trial), rank_of(trial->answer), trial->puzzle.open_cells());
  };
  const auto least = size_of(*std::ranges::min_element(runner.trials(), {}, size_of));
  return **std::ranges::min_element(runner.trials(), {}, [&](const Trial* trial) {
    if (size_of(trial) != least) return INT32_MAX;
    return trial->answer == kNoPath ? 0 : Snake::within(trial->puzzle).arrangement.disorder();
  });
}

void simplify(TrialRunner& runner, TrialTest fails, int samples) {
  const auto simplest = [&] { return &simplest_failure(runner, fails); };
  runner.find(std::array{Puzzle{}}, fails);
  for (const Trial* before = nullptr; before != simplest();) {
    before = simplest();
    if (before->answer != kNoPath) runner.find(std::array{Snake::within(before->puzzle).puzzle()}, fails);
    if (before->answer > kShortestPath && before == simplest())
      runner.find(shorter_than(*before, samples), fails);
    if (before->answer != kNoPath && before == simplest())
      runner.find(less_disordered_than(before->puzzle), fails);
    if (before != simplest()) continue;
    shrink(runner, before->puzzle, [&](const Trial& trial) {
      return fails(trial) && rank_of(trial.answer) <= rank_of(before->answer);
    });
  }
}

bool is_minimal(const TrialRunner& runner, const Puzzle& failing, TrialTest fails) {
  return std::ranges::all_of(with_chunks_closed(failing, {}, 1), [&](const Puzzle& smaller) {
    const Trial& trial = runner.trial_of(smaller);
    return trial.outcome != Outcome::kNotRun && !fails(trial);
  });
}

}  // namespace platemaze::internal
