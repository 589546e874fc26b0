#include "engine/parallel/timeline.h"

#include <algorithm>
#include <array>

namespace platemaze::internal {

Timeline::Scope::Scope(Timeline& timeline, std::size_t lane, Activity activity)
    : timeline_(timeline), changes_(timeline.lanes[lane].changes), before_(changes_.back().activity) {
  changes_.push_back({timeline_.now(), activity});
}

Timeline::Scope::~Scope() { changes_.push_back({timeline_.now(), before_}); }

Timeline::Totals Timeline::totals() const {
  struct Move {
    double seconds;
    Activity::Kind from;
    Activity::Kind to;
  };
  std::vector<Move> moves;
  for (const Lane& lane : lanes) {
    for (std::size_t i = 1; i < lane.changes.size(); ++i)
      moves.push_back(
          {lane.changes[i].seconds, lane.changes[i - 1].activity.kind, lane.changes[i].activity.kind});
  }
  std::ranges::sort(moves, {}, &Move::seconds);

  Totals totals;
  std::array<double, 3> threads = {static_cast<double>(lanes.size())};  // in each kind of activity
  double last = 0;
  for (const Move& move : moves) {
    const double elapsed = move.seconds - last;
    totals.serial += elapsed * threads[Activity::kSerial];
    totals.parallel += elapsed * threads[Activity::kParallel];
    (threads[Activity::kSerial] > 0 ? totals.held_up : totals.waiting) += elapsed * threads[Activity::kIdle];
    --threads[move.from];
    ++threads[move.to];
    last = move.seconds;
  }
  return totals;
}

}  // namespace platemaze::internal
