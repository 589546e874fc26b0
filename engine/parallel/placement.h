#pragma once

#include <sched.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <thread>
#include <utility>

namespace platemaze::internal {

// Starts an arena's threads, away from the caller's core. Linux often queues a new thread behind its
// parent and takes several milliseconds to part them, which is much of a typical run. Nothing is pinned.
class Placement final : private tbb::task_scheduler_observer {
 public:
  explicit Placement(tbb::task_arena& arena) : task_scheduler_observer(arena) {
    observe(true);
    arena.enqueue([] {});
    std::this_thread::yield();
  }
  Placement(const Placement&) = delete;
  ~Placement() override { observe(false); }

 private:
  void on_scheduler_entry(bool is_worker) override {
    thread_local bool placed = false;
    cpu_set_t allowed;
    if (!is_worker || std::exchange(placed, true) || sched_getcpu() != callers_core_ ||
        sched_getaffinity(0, sizeof allowed, &allowed) != 0)
      return;
    cpu_set_t others = allowed;
    CPU_CLR(callers_core_, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0) sched_setaffinity(0, sizeof allowed, &allowed);
  }

  int callers_core_ = sched_getcpu();
};

}  // namespace platemaze::internal
