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
std::optional<Witness> rerouted(const Witness& snake, Random& random) {
  const auto path = snake.path();
  const int size = static_cast<int>(path.size());
  const int middle = 1 + random.below(size - 2);
  const int first = std::max(1, middle - random.below(kLongestHalfCut));
  const int last = std::min(size - 1, middle + 1 + random.below(kLongestHalfCut));
  const Cube untouchable = Cube::of(path.first(first - 1)) | Cube::of(path.subspan(last + 1));
  const Cube ends = Cube::only(path[first - 1]) | Cube::only(path[last]);
  const Cube free = random_cells(random) - untouchable.neighbours() - Cube::only(path[middle]);
  const Cube open = untouchable | ends | free;
  if (shortest_path(open) == kUnreached) return std::nullopt;
  return trace_path({}, open, Cube::exit());
}

// The pairs of mirrored arrangements that spoil the snake.
std::uint32_t count_rivals(const Witness& snake, Ties ties) {
  const Census census = take_census(puzzle_from_path(snake));
  std::uint32_t rivals = ties == Ties::kAllowed ? 0 : census[snake.answer] - 2;
  for (int length = kShortestPath; length < snake.answer; length += kDetour) rivals += census[length];
  return rivals / 2;
}

}  // namespace

std::optional<Puzzle> breed_snake(int length, Ties ties, Random& random, Effort& effort) {
  Witness snake = trace_path({}, Cube(kOpenPuzzle.plates), Cube::exit());
  int energy = INT32_MAX / 2;
  while (effort.spend()) {
    const auto next = rerouted(snake, random);
    if (!next) continue;
    // Metropolis's rule, with the dice thrown first: most trials then fail without a census.
    const int tolerated =
        energy + kTemperature * (32 * kOne - log2_of(static_cast<std::uint32_t>(random.next()) | 1U)) / kOne;
    const int for_length = kEnergyPerMove * std::abs(next->answer - length);
    if (for_length > tolerated) continue;
    const std::uint32_t rivals = count_rivals(*next, ties);
    if (for_length == 0 && rivals == 0) return puzzle_from_path(*next);
    if (const int total = for_length + log2_of(1 + rivals); total <= tolerated) {
      snake = *next;
      energy = total;
    }
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
