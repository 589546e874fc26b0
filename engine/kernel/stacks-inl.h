// Bitset BFS over several cubes at once: a cube to a lane, and each layer in a vector of its own, so
// that a move between layers costs no shift.

namespace platemaze::internal::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

// Without vectors, a whole cube in two words is the quicker form.
inline void search_stacks(const Group& stacks, Bound& bound) {
  for (int lane = 0; lane < stacks.size; ++lane) {
    std::array<Plate, kSide> layers{};
    for (int z = 0; z < kSide; ++z) layers[z] = stacks.plates[z][lane];
    bound.lower_to(shortest_path(Cube(layers), bound.best()));
  }
}

#else

using Layers = std::array<Lanes, kSide>;

HWY_INLINE Layers after_a_move(const Layers& reached, const Layers& open) {
  Layers next;
  for (int z = 0; z < kSide; ++z) {
    Lanes near = spread(reached[z]);
    if (z > 0) near = near | reached[z - 1];
    if (z < kTopLayer) near = near | reached[z + 1];
    next[z] = near & open[z];
  }
  return next;
}

inline void search_stacks(const Group& stacks, Bound& bound) {
  for (int lane = 0; lane < stacks.size; lane += kLanes) {
    Layers open;
    Layers reached;
    for (int z = 0; z < kSide; ++z) {
      open[z] = load(&stacks.plates[z][lane]);
      reached[z] = open[z] & each(z == 0 ? kEntrance : 0);
    }
    // The exit is an even number of moves away, so look only after every second move.
    for (int moves = 2; moves < bound.best(); moves += 2) {
      const Layers halfway = after_a_move(reached, open);
      reached = after_a_move(halfway, open);
      if (!all_empty(reached[kTopLayer] & each(kExit))) bound.lower_to(moves);
      Lanes grown = each(0);
      for (int z = 0; z < kSide; ++z) grown = grown | (reached[z] ^ halfway[z]);
      if (all_empty(grown)) break;
    }
  }
}

#endif

}  // namespace platemaze::internal::HWY_NAMESPACE
