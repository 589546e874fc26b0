#include "engine/parallel/thread_pool.h"

#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <tbb/task_scheduler_observer.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "engine/kernel/kernel.h"
#include "engine/parallel/find_first.h"

namespace platemaze::internal {
namespace {

// Enough that a thread seldom waits for a slower one's item to leave an in-order stage.
constexpr std::size_t kSlotsPerThread = 4;

// Below this, handing out a sweep's parts takes longer than it saves.
constexpr std::size_t kPartsWorthSharing = 8;

// Starting the threads takes about a millisecond. A job or a burst of input with fewer lone items than
// this runs without them.
constexpr int kMostLoneItems = 32;

constexpr std::size_t kCacheLine = 64;

// A forked copy of a process has oneTBB's locks as they stood, without the threads that held them, and must
// keep out of oneTBB.
bool is_forked_child = false;
// A child must not be made while another thread is part way through something that is done only once.
std::mutex first_use;

void before_fork() {
  first_use.lock();
  best_kernel();
}

void after_fork() { first_use.unlock(); }

void after_fork_in_child() {
  is_forked_child = true;
  after_fork();
}

// From the start, as the program itself may use oneTBB before it first calls us.
[[maybe_unused]] const int kIsWatching = pthread_atfork(before_fork, after_fork, after_fork_in_child);

// Hands out a sweep's parts in ever smaller runs, so that the threads finish together after few visits to
// the counter. oneTBB's own partitioners make a task of each run, and a whole sweep takes only microseconds.
class alignas(kCacheLine) PartQueue {
 public:
  PartQueue(std::size_t parts, std::size_t workers) : parts_(parts), workers_(workers) {}

  void drain(std::size_t worker, Executor::Work work) {
    for (std::size_t last = 0; last < parts_;) {
      const std::size_t run = std::clamp<std::size_t>((parts_ - last) / (2 * workers_), 1, kLongestRun);
      const std::size_t first = next_.fetch_add(run, std::memory_order_relaxed);
      last = std::min(first + run, parts_);
      if (first < last) work(worker, first, last);
    }
  }

 private:
  // Parts differ in cost, and a worker may be held up, so none may be left with much at the end.
  static constexpr std::size_t kLongestRun = 16;

  std::size_t parts_;
  std::size_t workers_;
  std::atomic<std::size_t> next_ = 0;
};

class Busy {
 public:
  explicit Busy(std::atomic<int>& count) : count_(count) { ++count_; }
  Busy(const Busy&) = delete;
  ~Busy() { --count_; }

 private:
  std::atomic<int>& count_;
};

// The caller is 0, in the arena or out of it.
int thread_number() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

}  // namespace

int default_threads() {
  const std::scoped_lock lock(first_use);
  return tbb::info::default_concurrency();
}

class JoinObserver final : public tbb::task_scheduler_observer {
 public:
  JoinObserver(tbb::task_arena& arena, std::function<void(int)> call)
      : task_scheduler_observer(arena), call_(std::move(call)) {
    observe(true);
  }
  ~JoinObserver() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override { call_(thread_number()); }

 private:
  std::function<void(int)> call_;
};

struct ThreadPool::State {
  int threads;
  Split split;
  FirstTask first_task;
  std::optional<Oversubscription> oversubscription;
  tbb::task_arena arena{threads};
  bool may_oversubscribe = false;
  std::once_flag started;
  std::atomic<int> busy = 0;  // threads inside a pipeline stage
  Timeline* timeline = nullptr;
  std::optional<JoinObserver> observer;

  [[nodiscard]] std::size_t slots() const { return threads == 1 ? 1 : kSlotsPerThread * threads; }

  template <class Work>
  void in_arena(const Work& work) {
    std::call_once(started, [&] {
      if (may_oversubscribe) oversubscription.emplace(threads);
      if (first_task == nullptr) return;
      arena.enqueue(first_task());
      std::this_thread::yield();
    });
    arena.execute(work);
  }

  void run(const PipelineSource& source, std::span<const PipelineStage> stages) {
    while (run_solo(source, stages) && run_together(source, stages) != SourceStatus::kEnd) {
    }
  }

  // Returns true with an item in the first slot, if there is more to do than one thread should take on.
  bool run_solo(const PipelineSource& source, std::span<const PipelineStage> stages) {
    for (std::uint64_t burst = 0;; ++burst) {
      SourceStatus status = source(0, Wait::kNone);
      for (; status == SourceStatus::kNothingYet; burst = 0) status = source(0, Wait::kForever);
      if (status == SourceStatus::kEnd) return false;
      if (threads > 1 && !is_forked_child && (status == SourceStatus::kItem || burst == kMostLoneItems))
        return true;
      for (const PipelineStage& stage : stages) stage.run(0);
    }
  }

  // Runs from that item until the source ends or stalls. To wait for input in here would hold a pool thread,
  // and with it any item that the thread had queued.
  SourceStatus run_together(const PipelineSource& source, std::span<const PipelineStage> stages) {
    // An exception inside oneTBB's pipeline would cancel earlier items too, so errors travel as values.
    std::vector<std::exception_ptr> errors(slots());
    std::exception_ptr first_error;
    std::atomic<bool> failed = false;
    const auto guarded = [&](std::size_t slot, const auto& step) {
      const Busy here(busy);
      try {
        if (!failed && !errors[slot]) step();
      } catch (...) {
        errors[slot] = std::current_exception();
      }
    };

    SourceStatus status = SourceStatus::kItem;
    std::size_t supplied = 0;
    bool source_failed = false;
    auto chain =
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, [&](tbb::flow_control& flow) {
          const std::size_t slot = supplied++ % slots();
          if (supplied > 1 && !source_failed) guarded(slot, [&] { status = source(slot, Wait::kBrief); });
          if (failed || source_failed || status == SourceStatus::kNothingYet || status == SourceStatus::kEnd)
            flow.stop();
          source_failed = errors[slot] != nullptr;
          return slot;
        });
    // No item may follow a failed one through an in-order stage, which would leave a gap in what that does.
    std::vector<std::exception_ptr> stopped_by(stages.size());
    for (std::size_t i = 0; i < stages.size(); ++i) {
      const auto mode = stages[i].in_order ? tbb::filter_mode::serial_in_order : tbb::filter_mode::parallel;
      chain = chain & tbb::make_filter<std::size_t, std::size_t>(mode, [&, i](std::size_t slot) {
                if (stopped_by[i]) errors[slot] = stopped_by[i];
                guarded(slot, [&] { stages[i].run(slot); });
                if (stages[i].in_order) stopped_by[i] = errors[slot];
                return slot;
              });
    }
    const auto sink =
        tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, [&](std::size_t slot) {
          if (errors[slot] && !failed.exchange(true)) first_error = errors[slot];
        });
    in_arena([&] { tbb::parallel_pipeline(slots(), chain & sink); });
    if (first_error) std::rethrow_exception(first_error);
    return status;
  }
};

ThreadPool::ThreadPool(int threads, Split split, FirstTask first_task)
    : state_(new State{.threads = threads, .split = split, .first_task = first_task}) {}
ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return state_->threads; }
Split ThreadPool::split() const { return state_->split; }
std::size_t ThreadPool::slots() const { return state_->slots(); }
void ThreadPool::oversubscribe() { state_->may_oversubscribe = true; }
void ThreadPool::record_to(Timeline& timeline) { state_->timeline = &timeline; }

void ThreadPool::on_joining(std::function<void(int thread)> call) {
  if (threads() > 1) state_->observer.emplace(state_->arena, std::move(call));
}

bool ThreadPool::share(std::size_t parts, Work work) {
  Timeline* const timeline = state_->timeline;
  // Even on one thread, a timeline should show which time could have been shared.
  const bool is_alone = threads() == 1 && (timeline == nullptr || split() != Split::kArrangements);
  if (is_alone || is_forked_child || split() == Split::kPuzzles) return false;
  if (split() == Split::kAuto && (parts < kPartsWorthSharing || state_->busy >= threads())) return false;
  if (timeline == nullptr) {
    share_out(parts, work);
    return true;
  }
  ++timeline->lanes[thread_number()].sweeps;
  const Timeline::Scope waiting(*timeline, thread_number(), {});
  share_out(parts, [&](std::size_t worker, std::size_t first, std::size_t last) {
    const Timeline::Scope sweeping(*timeline, thread_number(), {"sweep", Activity::kParallel});
    work(worker, first, last);
  });
  return true;
}

void ThreadPool::share_out(std::size_t parts, Work work) {
  if (threads() == 1) return work(0, 0, parts);
  const std::size_t workers = std::min<std::size_t>(threads(), parts);
  PartQueue queue(parts, workers);
  state_->in_arena([&] {
    // Otherwise a thread waiting here could pick up another pipeline item, and stall this one behind it.
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(
          std::size_t{0}, workers, [&](std::size_t worker) { queue.drain(worker, work); },
          tbb::simple_partitioner());
    });
  });
}

void ThreadPool::run_pipeline(const PipelineSource& source, std::span<const PipelineStage> stages) {
  Timeline* const timeline = state_->timeline;
  if (timeline == nullptr) return state_->run(source, stages);
  std::vector<PipelineStage> recorded(stages.begin(), stages.end());
  for (std::size_t i = 0; i < stages.size(); ++i) {
    recorded[i].run = [timeline, &stage = stages[i]](std::size_t slot) {
      const Timeline::Scope scope(
          *timeline, thread_number(),
          {stage.name, stage.in_order && !stage.is_lane ? Activity::kSerial : Activity::kParallel});
      stage.run(slot);
    };
  }
  const auto recorded_source = [&](std::size_t slot, Wait wait) {
    const Timeline::Scope scope(*timeline, thread_number(), {"cut", Activity::kSerial});
    ++timeline->lanes[thread_number()].items;
    return source(slot, wait);
  };
  state_->run(recorded_source, recorded);
}

void ThreadPool::for_each(std::size_t count, FunctionRef<void(std::size_t)> work) {
  if (is_forked_child) return run_concurrently(count, threads(), work);
  std::size_t next = 0;
  std::vector<std::size_t> indices(slots());
  const auto source = [&](std::size_t slot, Wait /*wait*/) {
    indices[slot] = next++;
    return indices[slot] >= count ? SourceStatus::kEnd
           : count == 1           ? SourceStatus::kLoneItem
                                  : SourceStatus::kItem;
  };
  const PipelineStage stage = {false, [&](std::size_t slot) { work(indices[slot]); }};
  run_pipeline(source, {&stage, 1});
}

std::future<void> ThreadPool::start(std::function<void()> task) {
  const auto group = std::make_shared<tbb::task_group>();
  state_->in_arena([&] { group->run(std::move(task)); });
  return std::async(std::launch::deferred, [this, group] { state_->in_arena([&] { group->wait(); }); });
}

Oversubscription::Oversubscription(int threads) {
  if (threads > 1 && threads > default_threads())
    limit_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace platemaze::internal
