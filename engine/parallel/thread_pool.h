#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <span>

#include "engine/parallel/timeline.h"
#include "engine/search/executor.h"

namespace platemaze::internal {

// How many threads oneTBB runs at once unless it is told otherwise. This is safe to ask in a forked child.
int default_threads();

enum class Split {
  kAuto,          // a core to a puzzle, but a big sweep is shared with cores that have none
  kPuzzles,       // each core has its own puzzles
  kArrangements,  // every core works on one puzzle at a time
};

// How long a pipeline's source may wait for input.
enum class Wait { kNone, kBrief, kForever };
enum class SourceStatus {
  kItem,
  kLoneItem,  // too little to start threads for, unless many such come at once
  kNothingYet,
  kEnd,
};

// Items live with the caller, in slots numbered below ThreadPool::slots(). A slot is reused only after its
// item has left the last stage, which is what keeps memory constant.
using PipelineSource = std::function<SourceStatus(std::size_t slot, Wait wait)>;

struct PipelineStage {
  bool in_order;  // one item at a time, in the source's order
  std::function<void(std::size_t slot)> run;
  std::string_view name = "work";  // on a timeline
  // One of many in-order stages that each do a small part of one step, and so all run at once.
  bool is_lane = false;
};

// A number of threads, which start only when some work is big enough to repay them. In a forked child
// only `for_each` uses them, and they are plain ones.
class ThreadPool final : public Executor {
 public:
  // Called by the thread that starts the others, to make a task that the first of them runs at once.
  using FirstTask = std::function<void()> (*)();

  explicit ThreadPool(int threads, Split split = Split::kAuto, FirstTask first_task = nullptr);
  ~ThreadPool() override;

  [[nodiscard]] int threads() const override;
  [[nodiscard]] Split split() const;
  [[nodiscard]] std::size_t slots() const;

  // Shares a sweep by tbb::parallel_for, if the split calls for that.
  bool share(std::size_t parts, Work work) override;

  // Calls `work` with each index below `count`, starting them in order, and rethrows the first error.
  void for_each(std::size_t count, FunctionRef<void(std::size_t)> work);

  // Queues a task for the other threads. The future must be waited for before the pool ends, and the thread
  // that waits takes on queued tasks meanwhile. A forked child must not call this.
  std::future<void> start(std::function<void()> task);

  // Passes every item through the stages. The source may wait for ever only when all earlier
  // items are through. If a stage throws, earlier items still finish, and then that error is rethrown.
  void run_pipeline(const PipelineSource& source, std::span<const PipelineStage> stages);

  // Makes an Oversubscription when the threads start, which a short run never pays for.
  void oversubscribe();

  // From now on, records what each thread does. The timeline must have a lane for each, and outlive the work.
  void record_to(Timeline& timeline);

  // From now on, each thread calls this whenever it joins the work, with a number below threads().
  void on_joining(std::function<void(int thread)> call);

 private:
  void share_out(std::size_t parts, Work work);

  struct State;
  std::unique_ptr<State> state_;
};

// oneTBB quietly runs no more threads than there are cores unless one of these lives. It affects the
// whole process, so it is for a program's main function and not for library code.
class Oversubscription {
 public:
  explicit Oversubscription(int threads);

 private:
  std::shared_ptr<void> limit_;  // a tbb::global_control
};

}  // namespace platemaze::internal
