#include "engine/generate/snake.h"

#include <bit>
#include <cstdlib>

#include "engine/search/census.h"
#include "engine/search/witness.h"

namespace platemaze::internal {
namespace {

// Energies are integers, in these parts of one, so that every platform anneals alike.
constexpr int kOne = 256;

// Exact at powers of two, and straight between.
int log2_of(std::uint32_t number) {
  const int whole = std::bit_width(number) - 1;
  return whole * kOne + static_cast<int>((std::uint64_t{number} * kOne >> whole) - kOne);
}

// The greatest number whose log2_of is no more than this.
std::uint32_t most_within(int logarithm) {
  constexpr int kMoreThanAnyCount = 17;
  return static_cast<std::uint32_t>(
      (((std::uint64_t{kOne + 1} + logarithm % kOne) << std::min(logarithm / kOne, kMoreThanAnyCount)) - 1) /
      kOne);
}

// A snake's energy is the logarithm of its rivals, plus this for each move that its length is out.
// These figures reached 56 soonest.
constexpr int kEnergyPerMove = 240;
constexpr int kTemperature = 80;
constexpr int kLongestHalfCut = 8;

Puzzle puzzle_from_path(const Witness& snake) {
  const Cube cells = Cube::of(snake.path());
  return {{cells.layer(0), cells.layer(1), cells.layer(2), cells.layer(3), cells.layer(4)}};
}

Cube random_cells(Random& random) { return Cube(random_puzzle(random, kFullDensity * 3 / 4).plates); }

// Cuts a stretch out of the path, and joins the ends through a random part of the cells that do not
// touch the rest. Being a shortest path through what is then open, the result touches itself nowhere.
// This gives those open cells.
Cube rerouted(const Witness& snake, Random& random) {
  const auto path = snake.path();
  const int size = static_cast<int>(path.size());
  const int middle = 1 + random.below(size - 2);
  const int first = std::max(1, middle - random.below(kLongestHalfCut));
  const int last = std::min(size - 1, middle + 1 + random.below(kLongestHalfCut));
  const Cube untouchable = Cube::of(path.first(first - 1)) | Cube::of(path.subspan(last + 1));
  const Cube ends = Cube::only(path[first - 1]) | Cube::only(path[last]);
  const Cube free = random_cells(random) - untouchable.neighbours() - Cube::only(path[middle]);
  return untouchable | ends | free;
}

// The pairs of mirrored arrangements that spoil the snake, or any number over `most` if there are more.
std::uint32_t count_rivals(const Witness& snake, Ties ties, std::uint32_t most) {
  const Puzzle puzzle = puzzle_from_path(snake);
  return ties == Ties::kAllowed ? count_shorter(puzzle, snake.answer, most)
                                : count_shorter(puzzle, snake.answer + 1, most + 1) - 1;
}

}  // namespace

std::optional<Puzzle> breed_snake(int length, Ties ties, Random& random, Effort& effort) {
  Witness snake = trace_path({}, Cube(kOpenPuzzle.plates), Cube::exit());
  int energy = INT32_MAX / 2;
  while (effort.spend()) {
    const Cube open = rerouted(snake, random);
    const int moves = shortest_path(open);
    if (moves == kUnreached) continue;
    // Metropolis's rule, with the dice thrown first: most trials then fail early in their count.
    const int tolerated =
        energy + kTemperature * (32 * kOne - log2_of(static_cast<std::uint32_t>(random.next()) | 1U)) / kOne;
    const int for_length = kEnergyPerMove * std::abs(moves - length);
    if (for_length > tolerated) continue;
    const Witness next = trace_path({}, open, Cube::exit());
    const std::uint32_t rivals = count_rivals(next, ties, most_within(tolerated - for_length) - 1);
    if (for_length == 0 && rivals == 0) return puzzle_from_path(next);
    if (const int total = for_length + log2_of(1 + rivals); total <= tolerated) {
      snake = next;
      energy = total;
    }
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
