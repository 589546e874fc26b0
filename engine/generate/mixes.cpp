#include "engine/generate/mixes.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "engine/generate/breeding.h"
#include "engine/generate/random.h"
#include "engine/generate/suites.h"
#include "engine/search/witness.h"

namespace platemaze::internal {
namespace {

// Puzzles are made a block at a time, so that they can depend on their neighbours.
constexpr int kBlockSize = 256;
using Block = std::array<Puzzle, kBlockSize>;

// The same puzzle, or one that a careless cache would take for it.
Puzzle twin_of(Puzzle puzzle, Random& random) {
  Plate& plate = puzzle.plates[random.below(kSide)];
  Plate& other = puzzle.plates[random.below(kSide)];
  const Plate row = kFirstRow << cell_bit(random.below(kSide), 0);
  switch (random.below(9)) {
    case 0:
      break;
    case 1:
      return shuffled(puzzle, random);
    case 2:
      plate = flipped(plate);
      return random.one_in(2) ? puzzle : shuffled(puzzle, random);
    case 3:
      std::ranges::transform(puzzle.plates, puzzle.plates.begin(), flipped);
      break;
    case 4:
      plate = random.one_in(2) ? other : random_puzzle(random, kUsualDensity.high).plates[0];
      break;
    case 5: {
      // This keeps the plates' sum and their XOR.
      const Plate exchanged = (plate ^ other) & row;
      plate ^= exchanged;
      other ^= exchanged;
      break;
    }
    case 6:
      puzzle.toggle(random.below(kCubeCells));
      [[fallthrough]];
    default:
      puzzle.toggle(random.below(kCubeCells));
  }
  return puzzle;
}

// A block has one range of densities, so a solver also meets long runs of one answer.
void draw_block(Block& block, Random& random) {
  constexpr Range<Density> kHardest = {density_of(0.27), density_of(0.36)};
  constexpr std::array<Range<Density>, 8> kRanges = {{kHardest,
                                                      kHardest,
                                                      kUsualDensity,
                                                      kUsualDensity,
                                                      kUsualDensity,
                                                      {0, kFullDensity},
                                                      {0, density_of(0.2)},
                                                      {density_of(0.5), kFullDensity}}};
  const Range<Density> density = kRanges[random.below(kRanges.size())];
  // Each binary digit of a density costs a round of random bits, so these have five.
  constexpr Density kStep = kFullDensity / 32;
  const Density least = (density.low + kStep - 1) / kStep;
  const auto choices = static_cast<int>(density.high / kStep - least + 1);
  std::array<Random, kBlockSize> randoms;
  std::array<Density, kBlockSize> densities;
  const std::uint64_t seed = random.next();
  for (int i = 0; i < kBlockSize; ++i) {
    randoms[i] = Random(seed, i);
    densities[i] = (least + random.below(choices)) * kStep;
  }
  best_kernel().draw_puzzles(randoms, densities, block);
}

std::span<const Puzzle> full_suite() {
  static const std::vector<Puzzle> suite = puzzles_of(Suite::kFull);
  return suite;
}

Puzzle copy_of_any(std::span<const Puzzle> puzzles, Random& random) {
  return shuffled(puzzles[random.below(static_cast<int>(puzzles.size()))], random);
}

void vary_block(Block& block, Random& random) {
  draw_block(block, random);
  for (Puzzle& puzzle : block) {
    if (random.one_in(4)) continue;
    puzzle = copy_of_any(full_suite(), random);
    for (int changes = random.below(4); changes > 0; --changes) puzzle.toggle(random.below(kCubeCells));
  }
}

// Some blocks are all twins of an earlier block, at any distance. In the others, a few puzzles are twins of
// one that came just before, or a little before.
Block block_of(const Mix& mix, std::uint64_t number) {
  const int rarity = mix.kind == Mix::kRandom ? 32 : 4;
  Random random(mix.seed + 1, number);
  const bool is_echo = number > 0 && random.one_in(2 * rarity);
  if (is_echo) {
    const std::uint64_t far = random.next();
    number -= 1 + far % std::min(number, std::uint64_t{1} << random.below(20));
  }
  Block block;
  Random contents(mix.seed, number);
  (mix.kind == Mix::kRandom ? draw_block : vary_block)(block, contents);
  for (int i = 0; i < kBlockSize; i += is_echo ? 1 : 1 + random.below(2 * rarity)) {
    const int earlier = is_echo || i == 0 ? i : random.one_in(2) ? i - 1 : random.below(i);
    block[i] = twin_of(block[earlier], random);
  }
  return block;
}

// Needles are the last family. They take a hundred times as long to breed, and the extremes have better ones.
Generator breeder_for(const Mix& mix, std::uint64_t index) {
  constexpr auto kFamiliesInTurn = static_cast<std::uint64_t>(Family::kNeedles);
  Recipe recipe = mix.only.value_or(Recipe{.family = static_cast<Family>(index / 2 % kFamiliesInTurn)});
  recipe.seed = mix.seed;
  return Generator(recipe);
}

Block symmetric_copies_of(const Mix& mix, std::uint64_t number) {
  const Puzzle original = breeder_for(mix, number).puzzle(number);
  Random random(mix.seed + 1, number);
  Block block;
  std::ranges::generate(block, [&] { return shuffled(original, random); });
  return block;
}

// The first cell of each plate stays open, and so does all of the top one.
Puzzle easy_puzzle(std::uint64_t index) {
  constexpr int kBitsInPlate = kPlateCells - 1;
  Puzzle puzzle = kOpenPuzzle;
  for (const int plate : {1, 2}) {
    puzzle.plates[plate] ^= plate_from_dense((index & ((1U << kBitsInPlate) - 1)) << 1);
    index >>= kBitsInPlate;
  }
  return puzzle;
}

Cube any_snake(Goal goal, Random& random) {
  Effort effort(UINT64_MAX);
  return *breed_snake(goal, random, effort);
}

// Opens cells of two neighbouring layers together, so that those touch nearly everywhere.
Puzzle with_twin_layers(Cube open, Goal goal, Random& random) {
  std::array<int, kPlateCells> cells{};
  std::iota(cells.begin(), cells.end(), kUp * random.below(kTopLayer));
  random.shuffle(cells);
  for (const int cell : cells) {
    const Cube more = open | Cube::only(cell) | Cube::only(cell + kUp);
    if (count_rivals(more, goal, 0)) open = more;
  }
  return puzzle_of(open);
}

// A limit may matter only on a certain layer, or only if the others give no way round. So each layer of a
// snake stays bare, or else is made as full, as broken up or as cornered as the snake's goal allows.
Puzzle lopsided_puzzle(const Mix& mix, std::uint64_t index) {
  Random random(mix.seed, index);
  constexpr auto kFillings =
      std::to_array<Plate>({0, 0, 0, kOpenPlate, kOpenPlate, kChequer, kOpenPlate ^ kChequer, kCorners});
  const bool descends = !random.one_in(3);
  const Goal goal = {kShortestPath + kDetour * ((descends ? 1 : 0) + random.below(4)),
                     descends ? Ties::kOnlyDescents : Ties::kOnlyTheMirror};
  const Cube snake = any_snake(goal, random);
  if (random.one_in(4)) return shuffled(with_twin_layers(snake, goal, random), random);
  std::array<Plate, kSide> allowed{};
  for (Plate& layer : allowed) layer = kFillings[random.below(kFillings.size())];
  return shuffled(opened(snake, Cube(allowed), goal, random), random);
}

// Some layers keep only a best path's cells. The others are as extreme as before.
Puzzle thinned(Puzzle puzzle, Random& random) {
  const Witness witness = find_witness(puzzle, solve(puzzle));
  const Cube path = Cube::of(witness.path());
  for (int z = 0; z < kSide; ++z) {
    const Face face = witness.arrangement[z];
    if (random.one_in(2))
      puzzle.plates[plate_of(face)] = turned(path.layer(z), (kTurns - turn_of(face)) % kTurns);
  }
  return puzzle;
}

// Each copy meets a solver's lists in another order. A changed cell gets past a cache that knows copies.
Puzzle extreme_puzzle(const Mix& mix, std::uint64_t index) {
  Random random(mix.seed + 1, index);
  Puzzle puzzle = copy_of_any(full_suite().last(kExtremeCount), random);
  if (random.one_in(2)) std::ranges::transform(puzzle.plates, puzzle.plates.begin(), flipped);
  if (random.one_in(2)) return puzzle;
  if (random.one_in(2)) return thinned(puzzle, random);
  puzzle.toggle(random.below(kCubeCells));
  return puzzle;
}

// Short gaps come first, for a solver that is too slow for the long ones.
class Gaps {
 public:
  explicit Gaps(const Mix& mix) : mix_(mix) {
    Random random(mix.seed);
    // A counter that leaves out 0 comes round one sooner.
    shortfall_ = random.one_in(4) ? 1 : 0;
    // More hard puzzles in a row are more chances, but each may overwrite what the last one left.
    hard_in_a_row_ = 1 << random.below(4);
  }

  Puzzle operator()(std::uint64_t index) {
    const std::uint64_t short_gap = (1 << 8) - shortfall_;
    const std::uint64_t long_gap = (1 << 16) - shortfall_;
    const std::uint64_t first_long = (mix_.kind == Mix::kHardGaps ? 64 : 16) * short_gap;
    const std::uint64_t place = index < first_long ? index % short_gap : (index - first_long) % long_gap;
    if (place < (index < first_long ? 1 : hard_in_a_row_))
      return hard_puzzle(index, index < first_long ? kCubeCells / 3 : kCubeCells);
    if (mix_.kind == Mix::kHardGaps) return hard_filler(index - place, place);
    Puzzle puzzle = easy_puzzle(index);
    for (Plate& plate : puzzle.plates) plate &= mix_.kind == Mix::kBlockedGaps ? ~kCorners : kOpenPlate;
    return puzzle;
  }

 private:
  // If the short gaps took long, the hunt would expect that pace of the long ones, and never get to them.
  [[nodiscard]] Puzzle hard_puzzle(std::uint64_t index, int most_open) const {
    for (Random random(mix_.seed + 1, index);;) {
      const Puzzle puzzle =
          copy_of_any(random.one_in(2) ? full_suite() : full_suite().last(kExtremeCount), random);
      if (puzzle.open_cells() > most_open) continue;
      const Answer answer = solve(puzzle);
      if (mix_.kind == Mix::kHardGaps ? must_descend(puzzle, answer) : answer != kShortestPath) return puzzle;
    }
  }

  // One gap's are the same snake, with the bits of their place as spare cells. No choice of those spares it
  // the descent.
  Puzzle hard_filler(std::uint64_t gap_start, std::uint64_t place) {
    constexpr int kBitsInPlace = 16;
    constexpr Plate kInner = kOpenPlate ^ kCorners;
    constexpr Goal kGoal = {kShortestPath + 2 * kDetour, Ties::kOnlyDescents};
    if (std::exchange(gap_start_, gap_start) != gap_start) spares_ = {};
    for (Random random(mix_.seed + 2, gap_start); spares_.size() < kBitsInPlace;) {
      snake_ = any_snake(kGoal, random);
      spares_ =
          Cube(opened(snake_, Cube({kInner, kInner, kInner, kInner, kInner}), kGoal, random).plates) - snake_;
    }
    Cube open = snake_;
    for (Cube spares = spares_; place != 0; place /= 2) {
      const Cube spare = Cube::only(spares.take_first());
      if (place % 2 != 0) open = open | spare;
    }
    return puzzle_of(open);
  }

  const Mix& mix_;
  std::uint64_t shortfall_;
  std::uint64_t hard_in_a_row_;
  std::uint64_t gap_start_ = 0;
  Cube snake_;
  Cube spares_;
};

}  // namespace

void Mix::fill(std::uint64_t first, std::span<Puzzle> puzzles) const {
  const auto fill_each = [&](auto puzzle_at) {
    for (Puzzle& puzzle : puzzles) puzzle = puzzle_at(first++);
  };
  if (kind == kEasy) return fill_each(easy_puzzle);
  if (kind >= kEasyGaps) return fill_each(Gaps(*this));
  if (kind == kBred && only) return breeder_for(*this, 0).fill(first, puzzles);
  if (kind == kLopsided) return fill_each(std::bind_front(lopsided_puzzle, *this));
  if (kind == kBred || kind == kExtremes) {
    return fill_each([&](std::uint64_t index) {
      return kind == kBred && index % 2 == 0 ? breeder_for(*this, index).puzzle(index)
                                             : extreme_puzzle(*this, index);
    });
  }
  for (std::size_t count = 0; !puzzles.empty(); first += count, puzzles = puzzles.subspan(count)) {
    const Block block =
        (kind == kSymmetricCopies ? symmetric_copies_of : block_of)(*this, first / kBlockSize);
    count = std::min(puzzles.size(), kBlockSize - first % kBlockSize);
    std::copy_n(&block[first % kBlockSize], count, puzzles.begin());
  }
}

}  // namespace platemaze::internal
