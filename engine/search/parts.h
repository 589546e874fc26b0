#pragma once

#include <cstddef>

#include "engine/kernel/kernel.h"
#include "engine/search/executor.h"
#include "engine/search/stats.h"

namespace platemaze::internal {

// Whether the workers of a sweep see each other's best length. A private bound is only for measuring what a
// shared one saves.
enum class BoundSharing { kShared, kPrivate };

// What a search runs on.
struct SearchContext {
  const Kernel* kernel = &best_kernel();
  Executor* executor = nullptr;  // with none, every sweep stays on the calling thread
  BoundSharing sharing = BoundSharing::kShared;
};

struct BfsWork {
  std::uint64_t runs = 0;
  std::uint64_t steps = 0;
};

// Searches one part of a sweep, and may lower the bound that it is given.
using SearchPart = FunctionRef<BfsWork(std::size_t part, Bound& bound)>;

// Searches the parts, side by side if the executor will, until the bound is final.
void search_parts(const SearchContext& context, std::size_t parts, Bound& bound, SearchPart search_part,
                  SearchStats& stats);

}  // namespace platemaze::internal
