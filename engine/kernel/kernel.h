#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

// Told that so many arrangements have a shortest path of that length, and which is first by the tie rule.
using OnArrival = FunctionRef<void(Arrangement first, int count, int length)>;

// A bit-sliced stage takes as long for one puzzle as for hundreds, and pays from this many on. It is the same
// for every kernel, so that all count the same work.
constexpr std::size_t kFewestSliced = 24;

constexpr std::size_t kMostSieved = 16384;

// The sieve adds a whole partition at a time, and may scribble on a few places more.
struct SieveList {
  [[nodiscard]] std::span<const Arrangement> listed() const { return std::span(room).first(size); }

  std::array<Arrangement, kMostSieved + kArrangementCount / 2 / kPartitions.size() + 16> room;
  std::size_t size;
};

// Asked each time that the list has grown, with how long it seems bound to be. It may shorten the list.
using SieveGoesOn = FunctionRef<bool(std::size_t expected)>;

// How many mirror pairs of arrangements have each of the two least lengths.
struct ShortPaths {
  std::uint32_t twelve = 0;
  std::uint32_t fourteen = 0;
};

// The inner loops, compiled for one instruction set.
struct Kernel {
  std::string_view name;

  // The puzzles that have no path of 12 with their plates in the order given, and in any order. These and the
  // next two are bit-sliced.
  Selection (*without_twelve_in_order)(const Selection& puzzles);
  Selection (*without_twelve)(const Selection& puzzles);

  // The puzzles in which some turning crosses the 16 straight cuts, and those in which one crosses all cuts.
  // The others have no path.
  Selection (*crossing_straight_cuts)(const Selection& puzzles);
  Selection (*crossing_all_cuts)(const Selection& puzzles);

  // The climb table in any order, and all the cuts, for one puzzle.
  bool (*has_twelve)(const Puzzle& puzzle);
  bool (*crosses_all_cuts)(const Puzzle& puzzle);

  // Each puzzle must answer 12. Its witness goes at its index. This takes as long for one as for hundreds.
  void (*witness_twelves)(const Selection& puzzles, std::span<Witness> witnesses);

  // Lists one of each mirror pair of the arrangements that may have a path. Returns false if it was told to
  // stop, or has listed over kMostSieved. `faces` is kAllFaces, or else the puzzle's distinct faces, which
  // leaves out the arrangements that make the same cube as another by turning a symmetric plate.
  bool (*sieve)(const Puzzle& puzzle, FaceSet faces, SieveList& list, SieveGoesOn goes_on);
  // The same with all faces, but where that is quicker it counts those that have a short path, and lists only
  // the others.
  bool (*sieve_and_count)(const Puzzle& puzzle, SieveList& list, SieveGoesOn goes_on, ShortPaths& counts);

  // Each reports the arrangements whose shortest path is below the bound as it then stands.
  void (*search_stacks)(const Faces& faces, std::span<const Arrangement> listed, const Bound& bound,
                        OnArrival report);
  void (*search_slabs)(const Faces& faces, std::span<const Slab> slabs, const Bound& bound, OnArrival report);

  // Searches one listed arrangement for each time that a puzzle is selected, and lowers the length at its
  // index. This takes as long for one as for hundreds.
  void (*search_together)(const Selection& puzzles, std::span<const Arrangement> listed,
                          std::span<int> lengths);

  // Writes the plates of up to `most` matches that start the text, and returns how many matches. It stops
  // early where fewer than the pattern's `reach` bytes are left.
  std::size_t (*match_text)(std::string_view text, const TextPattern& pattern, std::size_t most,
                            Plate* plates);

  // Writes the five plates of each of so many cubes, which are 125 bits in 16 bytes, and may scribble on
  // three plates more. Returns whether all the cubes' spare bits are 0.
  bool (*unpack_cubes)(const char* bytes, std::size_t count, Plate* plates);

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
