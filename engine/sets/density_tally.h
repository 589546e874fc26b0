#pragma once

#include <cstdint>
#include <span>

#include "engine/core/random.h"
#include "engine/parallel/thread_pool.h"
#include "engine/sets/tally.h"

namespace platemaze::internal {

// Gets the tally of a batch at one density, which is given by its place in the list.
using TakeTally = FunctionRef<void(std::size_t density, const Tally&)>;

// Counts the answers of the `random` family's puzzles with indices from `begin` to before `end`, at each of
// one or more densities, which must not fall. One thread at a time calls `take`, which may throw to stop the
// work.
void tally_densities(std::uint64_t seed, std::span<const Density> densities, std::uint64_t begin,
                     std::uint64_t end, ThreadPool& pool, TakeTally take);

}  // namespace platemaze::internal
