#include "engine/search/solve.h"

#include <algorithm>

#include "engine/core/cube.h"

namespace platemaze::internal {
namespace {

using Order = std::array<int, kSide>;

constexpr auto kEveryOrder = [] {
  std::array<Order, kOrders> orders{};
  Order order = {0, 1, 2, 3, 4};
  for (Order& each : orders) {
    each = order;
    std::next_permutation(order.begin(), order.end());
  }
  return orders;
}();

// A part is one order and a run of its turnings. A turning has two bits for each layer.
constexpr int kTurningsPerPart = 64;
constexpr int kPartsPerOrder = kTurnings / kTurningsPerPart;

}  // namespace

Answer solve_plainly(const Puzzle& puzzle, const SearchContext& context, SearchStats& stats) {
  std::array<std::array<Cube, kFaces>, kSide> face_at_layer;
  for (Face face = 0; face < kFaces; ++face) {
    const Cube at_bottom(std::array<Plate, kSide>{turned(puzzle.plates[plate_of(face)], turn_of(face))});
    for (int z = 0; z < kSide; ++z) face_at_layer[z][face] = at_bottom.shifted(z * kUp);
  }

  const auto search_part = [&](std::size_t part, Bound& bound) {
    const Order& order = kEveryOrder[part / kPartsPerOrder];
    const int first = static_cast<int>(part % kPartsPerOrder) * kTurningsPerPart;
    BfsWork work = {.runs = kTurningsPerPart};
    for (int turning = first; turning < first + kTurningsPerPart; ++turning) {
      Cube open;
      for (int z = 0; z < kSide; ++z)
        open = open | face_at_layer[z][face_of(order[z], turning >> 2 * z & (kTurns - 1))];
      const auto [length, steps] = breadth_first(open, bound.best());
      bound.lower_to(length);
      work.steps += steps;
    }
    return work;
  };
  // With no floor, even a path of 12 does not end the search.
  Bound bound(kUnreached, 0);
  search_parts(context, kOrders * kPartsPerOrder, bound, search_part, stats);
  ++stats.settled[kBySweep];
  return answer_for(bound.best());
}

}  // namespace platemaze::internal
