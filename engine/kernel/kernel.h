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
#include "engine/core/random.h"
#include "engine/core/solution.h"
#include "engine/kernel/selection.h"
#include "engine/kernel/text_pattern.h"

namespace platemaze::internal {

// Bit p stands for plate p.
using PlateSet = unsigned;
constexpr PlateSet kAllPlates = (1U << kSide) - 1;

// A choice of the middle plate, and of which other two go below it. Mirrors count as one, so there are
// fifteen.
struct Partition {
  PlateSet below;
  int middle;
  PlateSet above;
};

constexpr auto kPartitions = [] {
  std::array<Partition, 15> all{};
  auto* next = all.begin();
  for (int middle = 0; middle < kSide; ++middle) {
    const PlateSet others = kAllPlates ^ 1U << middle;
    const PlateSet first = others & -others;
    for (const int partner : Members(others ^ first))
      *next++ = {first | 1U << partner, middle, others ^ first ^ 1U << partner};
  }
  return all;
}();

// Bit i stands for kPartitions[i].
using PartitionSet = std::uint16_t;
constexpr PartitionSet kAllPartitions = (1U << kPartitions.size()) - 1;

// Told which members of a slab have a shortest path of the given length.
using OnArrival = FunctionRef<void(Slab slab, std::uint64_t members, int length)>;

// The inner loops, compiled for one instruction set.
struct Kernel {
  static constexpr std::size_t kMostSieved = 16384;

  std::string_view name;

  // The puzzles that have no path of 12 with their plates in the order given, and in any order.
  Selection (*without_twelve_in_order)(const Selection& puzzles);
  Selection (*without_twelve)(const Selection& puzzles);

  // Gives the puzzles with a climb of any length. At each puzzle's index it also puts the partitions in which
  // a descent could be the shortest path, and perhaps some others.
  Selection (*screen)(const Selection& puzzles, std::span<PartitionSet> partitions);

  // Each puzzle must have a climb. The length of its best goes at its index.
  void (*best_climbs)(const Selection& puzzles, std::span<Answer> lengths);

  // Each puzzle must answer 12. Its witness goes at its index. This takes as long for one as for hundreds.
  void (*witness_twelves)(const Selection& puzzles, std::span<Witness> witnesses);

  // Lists the arrangements of those partitions in which a descent could beat every climb, one of each mirror
  // pair, and returns their number. Gives up if they do not fit, or seem bound not to; `room` holds at most
  // kMostSieved.
  std::optional<std::size_t> (*sieve)(const Faces& faces, PartitionSet partitions,
                                      std::span<Arrangement> room);

  // Lowers the bound to the shortest path in any of the arrangements.
  void (*search_stacks)(const Faces& faces, std::span<const Arrangement> listed, Bound& bound);

  // Reports each arrangement of the slabs whose shortest path is below the bound as it then stands.
  void (*search_slabs)(const Faces& faces, std::span<const Slab> slabs, const Bound& bound, OnArrival report);

  // Writes the plates of up to `most` matches that start the text, and returns how many matches. It stops
  // early where fewer than the pattern's `reach` bytes are left.
  std::size_t (*match_text)(std::string_view text, const TextPattern& pattern, std::size_t most,
                            Plate* plates);

  // Writes the five plates of each of so many cubes, which are 125 bits in 16 bytes.
  void (*unpack_cubes)(const char* bytes, std::size_t count, Plate* plates);

  // Each puzzle is what random_puzzle draws from that generator at that density.
  void (*draw_puzzles)(std::span<const Random> randoms, std::span<const Density> densities,
                       std::span<Puzzle> puzzles);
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
