#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/arrangement.h"
#include "engine/core/bound.h"
#include "engine/core/function_ref.h"

namespace platemaze::internal {

// Up to sixteen puzzles, one to a lane, with each plate in a vector of its own.
// Lanes from `size` on are blocked solid.
struct Group {
  static constexpr int kCapacity = 16;

  alignas(64) std::array<std::array<Plate, kCapacity>, kSide> plates{};
  int size = 0;

  void add(const std::array<Plate, kSide>& five) {
    for (int i = 0; i < kSide; ++i) plates[i][size] = five[i];
    ++size;
  }
};

// Bit i speaks of lane i of a group.
using LaneSet = std::uint32_t;

// Told which members of a slab have a shortest path of the given length.
using OnArrival = FunctionRef<void(Slab slab, std::uint64_t members, int length)>;

// The text of a plate whose five lines are alike, and of whatever follows every such plate.
struct PlatePattern {
  static constexpr std::size_t kBytes = 64;
  static constexpr std::size_t kLongestRow = kBytes / kSide;

  std::size_t size;
  std::size_t row_size;
  std::array<std::uint8_t, kBytes> blocked;  // the text with 0 in every cell
  std::array<std::uint8_t, kBytes> fixed;    // the bits that a match must share with it
  // The row, for each set of places in a line where there is a 1.
  std::array<std::uint8_t, 1U << kLongestRow> row_with_ones_at;
};

// The inner loops, compiled for one instruction set.
struct Kernel {
  static constexpr std::size_t kMostSieved = 8192;

  std::string_view name;

  // The puzzles that answer 12 with their plates in the order given, and in any order.
  LaneSet (*twelve_in_order)(const Group& puzzles);
  LaneSet (*twelve)(const Group& puzzles);

  // The puzzles with a climb of any length, and the best climb of puzzles known to have one.
  LaneSet (*has_climb)(const Group& puzzles);
  std::array<int, Group::kCapacity> (*best_climbs)(const Group& puzzles);

  // The puzzles with joints for a descent anywhere.
  LaneSet (*may_descend)(const Group& puzzles);

  // Lists the arrangements in which a descent could beat every climb, one of each mirror pair, and
  // returns their number. Gives up if they do not fit; `room` holds at most kMostSieved.
  std::optional<std::size_t> (*sieve)(const Faces& faces, std::span<Arrangement> room);

  // Lowers the bound to the shortest path in any of the arrangements.
  void (*search_stacks)(const Faces& faces, std::span<const Arrangement> listed, Bound& bound);

  // Reports each arrangement of the slabs whose shortest path is below the bound as it then stands.
  void (*search_slabs)(const Faces& faces, std::span<const Slab> slabs, const Bound& bound, OnArrival report);

  // Writes the rows of plates that start the text, and returns how many plates. It may stop early.
  std::size_t (*match_plates)(std::string_view text, const PlatePattern& pattern, std::uint8_t* rows);
};

struct KernelChoice {
  const Kernel* kernel;
  bool supported;  // by this CPU
};

// Every kernel in this build, fastest first.
std::vector<KernelChoice> kernel_choices();
// Those that this CPU can run.
std::vector<const Kernel*> usable_kernels();

const Kernel& best_kernel();

// Throws std::invalid_argument unless this build has the kernel and this CPU can run it.
const Kernel& kernel_named(std::string_view name);

}  // namespace platemaze::internal
