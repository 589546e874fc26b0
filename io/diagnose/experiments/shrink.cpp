#include "io/diagnose/experiments/shrink.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "engine/generate/suites.h"
#include "engine/search/solve.h"
#include "io/diagnose/experiments/probes.h"

namespace platemaze::internal {
namespace {

// The puzzle with each run of so many of its open cells closed, from the `first` run on.
std::vector<Puzzle> with_stretches_closed(const Puzzle& puzzle, const Puzzle& kept, std::size_t stretch,
                                          std::size_t first = 0) {
  std::vector<Puzzle> smaller;
  std::size_t count = 0;
  for (int cell = 0; cell < kCubeCells; ++cell) {
    if (!puzzle.is_open(cell) || kept.is_open(cell) || count++ < first * stretch) continue;
    if ((count - 1) % stretch == 0) smaller.push_back(puzzle);
    smaller.back().toggle(cell);
  }
  return smaller;
}

// One pass over the open cells. Returns whether any closed.
bool close_stretches(Lab& lab, Puzzle& failing, TrialTest fails, const Puzzle& kept, std::size_t stretch) {
  const Puzzle before = failing;
  for (std::size_t first = 0;;) {
    const std::vector<Puzzle> smaller = with_stretches_closed(failing, kept, stretch, first);
    const auto hit = lab.find(smaller, fails);
    if (!hit) return failing != before;
    failing = smaller[*hit];
    first += *hit;
  }
}

int rank_of(Answer answer) { return std::max(answer, kShortestPath); }

// A route that fails for its moves has moves away from the exit. This counts the directions of those that two
// routes share, and the layers in which they share them.
int likeness_of(const Route& one, const Route& other) {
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
                             [&](const Route& route) { return likeness_of(route, snake.route); });
    for (const Route& route : routes) {
      if (shorter.size() < end) shorter.push_back(snake.deal.puzzle_for(route.cells));
    }
  }
  return shorter;
}

// The same stack, dealt with less disorder. The boldest changes come first.
std::vector<Puzzle> tidier_than(const Puzzle& puzzle) {
  const Deal deal = Snake::within(puzzle).deal;
  std::array<Plate, kSide> layers{};
  for (int z = 0; z < kSide; ++z) layers[z] = turned(puzzle.plates[deal.order[z]], deal.turns[z]);
  std::vector<Deal> deals = {{}, {.turns = deal.turns}, {.order = deal.order}};
  for (int z = 0; z < kSide; ++z) {
    deals.emplace_back(deal).turns[z] = 0;
    PerLayer& order = deals.emplace_back(deal).order;
    std::swap(order[z], *std::ranges::find(order, z));
  }
  std::vector<Puzzle> tidier;
  for (const Deal& each : deals) {
    if (each.disorder() < deal.disorder()) tidier.push_back(each.puzzle_for(Cube(layers)));
  }
  return tidier;
}

}  // namespace

Puzzle shrink(Lab& lab, Puzzle failing, TrialTest fails, const Puzzle& kept) {
  constexpr int kFewForStretches = 14;
  for (int stretch = 32; stretch > 1; stretch /= 2) {
    if (failing.open_cells() - kept.open_cells() > std::max(kFewForStretches, 3 * stretch))
      close_stretches(lab, failing, fails, kept, stretch);
  }
  // Closing one cell can free another that was needed before.
  while (close_stretches(lab, failing, fails, kept, 1)) {
  }
  return failing;
}

const Trial& simplest_failure(const Lab& lab, TrialTest fails) {
  const auto size_of = [&](const Trial* trial) {
    return std::tuple(!fails(*trial), rank_of(trial->answer), trial->puzzle.open_cells());
  };
  const auto least = size_of(*std::ranges::min_element(lab.trials(), {}, size_of));
  return **std::ranges::min_element(lab.trials(), {}, [&](const Trial* trial) {
    if (size_of(trial) != least) return INT32_MAX;
    return trial->answer == kNoPath ? 0 : Snake::within(trial->puzzle).deal.disorder();
  });
}

void simplify(Lab& lab, TrialTest fails, int samples) {
  const auto simplest = [&] { return &simplest_failure(lab, fails); };
  lab.find(std::array{Puzzle{}}, fails);
  for (const Trial* before = nullptr; before != simplest();) {
    before = simplest();
    if (before->answer != kNoPath) lab.find(std::array{Snake::within(before->puzzle).puzzle()}, fails);
    if (before->answer > kShortestPath && before == simplest())
      lab.find(shorter_than(*before, samples), fails);
    if (before->answer != kNoPath && before == simplest()) lab.find(tidier_than(before->puzzle), fails);
    if (before != simplest()) continue;
    shrink(lab, before->puzzle, [&](const Trial& trial) {
      return fails(trial) && rank_of(trial.answer) <= rank_of(before->answer);
    });
  }
}

bool is_minimal(const Lab& lab, const Puzzle& failing, TrialTest fails) {
  return std::ranges::all_of(with_stretches_closed(failing, {}, 1), [&](const Puzzle& smaller) {
    const Trial& trial = lab.trial_of(smaller);
    return trial.outcome != Outcome::kNotRun && !fails(trial);
  });
}

}  // namespace platemaze::internal
