#include "engine/generate/mixes.h"

#include <algorithm>

#include "engine/generate/random.h"
#include "engine/generate/suites.h"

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
  Generator({.family = Family::kRandom, .seed = random.next(), .density = density}).fill(0, block);
}

void vary_block(Block& block, Random& random) {
  static const std::vector<Puzzle> suite = puzzles_of(Suite::kFull);
  draw_block(block, random);
  for (Puzzle& puzzle : block) {
    if (random.one_in(4)) continue;
    puzzle = shuffled(suite[random.below(static_cast<int>(suite.size()))], random);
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

Generator breeder_for(const Mix& mix, std::uint64_t index) {
  Recipe recipe = mix.only.value_or(Recipe{.family = static_cast<Family>(index % kFamilyNames.size())});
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

}  // namespace

void Mix::fill(std::uint64_t first, std::span<Puzzle> puzzles) const {
  if (kind == kBred && only) return breeder_for(*this, 0).fill(first, puzzles);
  if (kind == kBred || kind == kEasy) {
    for (Puzzle& puzzle : puzzles) {
      puzzle = kind == kEasy ? easy_puzzle(first) : breeder_for(*this, first).puzzle(first);
      ++first;
    }
    return;
  }
  for (std::size_t count = 0; !puzzles.empty(); first += count, puzzles = puzzles.subspan(count)) {
    const Block block =
        (kind == kSymmetricCopies ? symmetric_copies_of : block_of)(*this, first / kBlockSize);
    count = std::min(puzzles.size(), kBlockSize - first % kBlockSize);
    std::copy_n(&block[first % kBlockSize], count, puzzles.begin());
  }
}

}  // namespace platemaze::internal
