#include "engine/search/parts.h"

#include <atomic>
#include <deque>

namespace platemaze::internal {
namespace {

struct alignas(64) PrivateBound : Bound {
  using Bound::Bound;
};

BfsWork search_range(std::size_t first, std::size_t last, Bound& bound, SearchPart search_part) {
  BfsWork total;
  for (std::size_t part = first; part < last && !bound.is_final(); ++part) {
    const BfsWork work = search_part(part, bound);
    total = {total.runs + work.runs, total.steps + work.steps};
  }
  return total;
}

// Returns false if the executor declines.
bool share_parts(Executor& executor, std::size_t parts, FunctionRef<Bound&(std::size_t worker)> bound_of,
                 SearchPart search_part, SearchStats& stats) {
  return executor.share(parts, [&](std::size_t worker, std::size_t first, std::size_t last) {
    const BfsWork work = search_range(first, last, bound_of(worker), search_part);
    std::atomic_ref(stats.bfs_runs) += work.runs;
    if (work.steps > 0) std::atomic_ref(stats.bfs_steps) += work.steps;
  });
}

bool share_with_private_bounds(Executor& executor, std::size_t parts, Bound& bound, SearchPart search_part,
                               SearchStats& stats) {
  std::deque<PrivateBound> bounds;
  for (int worker = 0; worker < executor.threads(); ++worker)
    bounds.emplace_back(bound.best(), bound.floor());
  const bool is_shared = share_parts(
      executor, parts, [&](std::size_t worker) -> Bound& { return bounds[worker]; }, search_part, stats);
  for (const Bound& each : bounds) bound.lower_to(each.best());
  return is_shared;
}

}  // namespace

void search_parts(const SearchContext& context, std::size_t parts, Bound& bound, SearchPart search_part,
                  SearchStats& stats) {
  const auto the_one_bound = [&](std::size_t /*worker*/) -> Bound& { return bound; };
  if (context.executor != nullptr && parts > 1 &&
      (context.sharing == BoundSharing::kShared
           ? share_parts(*context.executor, parts, the_one_bound, search_part, stats)
           : share_with_private_bounds(*context.executor, parts, bound, search_part, stats))) {
    ++stats.split_sweeps;
    return;
  }
  const BfsWork work = search_range(0, parts, bound, search_part);
  stats.bfs_runs += work.runs;
  stats.bfs_steps += work.steps;
}

}  // namespace platemaze::internal
