#include "engine/sets/puzzle_set.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/core/random.h"

namespace platemaze::internal {

PuzzleSet::Key PuzzleSet::key_of(const Puzzle& puzzle) {
  const auto plate = [&](int index) { return std::uint64_t{dense_of(puzzle.plates[index])}; };
  constexpr int kLowCells = 64 - 2 * kPlateCells;
  const std::uint64_t low = plate(0) | plate(1) << kPlateCells | plate(2) << 2 * kPlateCells;
  const std::uint64_t rest =
      1 | plate(3) << 1 | plate(4) << (kPlateCells + 1) | plate(2) >> kLowCells << (2 * kPlateCells + 1);
  // For any one seed, each stream starts with a different number.
  return {Random(rest, low).state(), rest};
}

// The hash's low bits choose the table, and its high bits the place.
std::size_t PuzzleSet::Table::home_of(Key key) const { return (key.hash >> 32) * places.size() >> 32; }

PuzzleSet::Key& PuzzleSet::Table::place_for(Key key) {
  std::size_t at = home_of(key);
  while (places[at].rest != 0 && places[at] != key) at = at + 1 == places.size() ? 0 : at + 1;
  return places[at];
}

void PuzzleSet::Table::grow() {
  // Until the whole set takes 32 MB, time matters more than room.
  constexpr std::size_t kFewestPlaces = 8;
  constexpr std::size_t kMostDoubled = 1024;
  const std::size_t more = places.size() <= kMostDoubled ? places.size() : places.size() / 4;
  std::vector<Key> keys =
      std::exchange(places, std::vector<Key>(std::max(places.size() + more, kFewestPlaces)));
  // Which places are free cannot be predicted, so no branch asks. First the keys are moved together.
  for (std::size_t kept = 0; const Key key : keys) {
    keys[kept] = key;
    kept += key.rest != 0 ? 1 : 0;
  }
  keys.resize(size);
  // Then each takes the first clear bit from its home on. Bits past the last place are set.
  constexpr std::size_t kBits = 64;
  std::vector<std::uint64_t> taken(places.size() / kBits + 1);
  taken.back() = ~std::uint64_t{0} << places.size() % kBits;
  for (const Key key : keys) {
    std::size_t at = home_of(key);
    while (~taken[at / kBits] >> at % kBits == 0) at = (at / kBits + 1) % taken.size() * kBits;
    at += std::countr_zero(~taken[at / kBits] >> at % kBits);
    taken[at / kBits] |= std::uint64_t{1} << at % kBits;
    places[at] = key;
  }
}

bool PuzzleSet::insert(Key key) {
  Table& table = tables_[key.hash % tables_.size()];
  if (table.size >= table.places.size() * 5 / 6) table.grow();
  const bool is_new = std::exchange(table.place_for(key), key).rest == 0;
  table.size += is_new ? 1 : 0;
  return is_new;
}

void PuzzleSet::prefetch(Key key) const {
  const Table& table = tables_[key.hash % tables_.size()];
  __builtin_prefetch(table.places.data() + table.home_of(key));
}

}  // namespace platemaze::internal
