#include "engine/sets/puzzle_set.h"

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
  constexpr std::size_t kFewestPlaces = 8;
  const std::vector<Key> old =
      std::exchange(places, std::vector<Key>(std::max(places.size() * 5 / 4, kFewestPlaces)));
  for (const Key key : old) {
    if (key.rest != 0) place_for(key) = key;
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
