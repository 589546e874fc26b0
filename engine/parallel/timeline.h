#pragma once

#include <string_view>
#include <vector>

#include "engine/core/stopwatch.h"

namespace platemaze::internal {

struct Activity {
  enum Kind { kIdle, kSerial, kParallel };

  std::string_view name;  // a literal
  Kind kind = kIdle;
};

// What each thread of a pool did, and when. A thread writes only its own lane, so there are no locks.
class Timeline {
 public:
  // The activity lasts until the lane's next change.
  struct Change {
    double seconds;
    Activity activity;
  };
  struct alignas(64) Lane {
    std::vector<Change> changes = {{0, {}}};
    std::size_t items = 0;   // that it put into a pipeline
    std::size_t sweeps = 0;  // that it shared out
  };

  // While it lives, the lane has this activity in place of the one before.
  class Scope {
   public:
    Scope(Timeline& timeline, std::size_t lane, Activity activity);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Timeline& timeline_;
    std::vector<Change>& changes_;
    Activity before_;
  };

  // In seconds, added up over the threads.
  struct Totals {
    double serial = 0;    // spent in steps that only one thread can do at a time
    double parallel = 0;  // spent in the others
    double held_up = 0;   // idle while a serial step ran
    double waiting = 0;   // idle otherwise
  };

  explicit Timeline(std::size_t threads) : lanes(threads) {}

  [[nodiscard]] double now() const { return stopwatch_.seconds(); }
  // From the start to the last change.
  [[nodiscard]] Totals totals() const;

  std::vector<Lane> lanes;

 private:
  Stopwatch stopwatch_;
};

}  // namespace platemaze::internal
