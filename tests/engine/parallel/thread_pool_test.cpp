#include "engine/parallel/thread_pool.h"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace platemaze::internal {
namespace {

TEST(ThreadPool, ReallyRunsMoreThreadsThanCores) {
  constexpr int kThreads = 8;
  const Oversubscription allowed(kThreads);
  ThreadPool pool(kThreads, Split::kArrangements);
  std::atomic<int> arrived = 0;
  std::atomic<int> met_all = 0;
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  ASSERT_TRUE(pool.share(kThreads, [&](std::size_t /*worker*/, std::size_t /*first*/, std::size_t /*last*/) {
    ++arrived;
    while (arrived < kThreads && std::chrono::steady_clock::now() < give_up) std::this_thread::yield();
    met_all += arrived == kThreads ? 1 : 0;
  }));
  EXPECT_EQ(met_all, kThreads);
}

TEST(ThreadPool, StartsTasksAndHandsOnTheirErrors) {
  for (const int threads : {1, 3}) {
    ThreadPool pool(threads);
    pool.oversubscribe();
    std::promise<void> has_run;
    std::future<void> first = pool.start([&] { has_run.set_value(); });
    // Another thread runs it, before anyone asks for it.
    if (threads > 1) has_run.get_future().wait();
    first.get();
    std::vector<int> done(20);
    std::vector<std::future<void>> tasks;
    tasks.reserve(done.size());
    for (int& each : done) tasks.push_back(pool.start([&each] { ++each; }));
    EXPECT_THROW(pool.start([] { throw std::range_error("of a task"); }).get(), std::range_error);
    for (std::future<void>& task : tasks) task.get();
    EXPECT_EQ(done, std::vector<int>(done.size(), 1));
  }
}

TEST(ThreadPool, SharesOutEachPartOnce) {
  const Oversubscription allowed(5);
  for (const int threads : {2, 5}) {
    ThreadPool pool(threads, Split::kArrangements);
    for (std::size_t parts = 1; parts < 300; ++parts) {
      std::vector<std::atomic<int>> visits(parts);
      ASSERT_TRUE(pool.share(parts, [&](std::size_t /*worker*/, std::size_t first, std::size_t last) {
        for (std::size_t part = first; part < last; ++part) ++visits.at(part);
      }));
      ASSERT_EQ(std::vector<int>(visits.begin(), visits.end()), std::vector(parts, 1))
          << threads << " threads";
    }
  }
}

TEST(ThreadPool, SharesOnlyAsItsSplitSays) {
  const auto shares = [](int threads, Split split, std::size_t parts) {
    return ThreadPool(threads, split)
        .share(parts, [](std::size_t /*worker*/, std::size_t /*first*/, std::size_t /*last*/) {});
  };
  EXPECT_FALSE(shares(1, Split::kArrangements, 100));
  EXPECT_FALSE(shares(2, Split::kPuzzles, 100));
  EXPECT_TRUE(shares(2, Split::kArrangements, 2));
  EXPECT_FALSE(shares(2, Split::kAuto, 2));
  EXPECT_TRUE(shares(2, Split::kAuto, 100));
}

TEST(Pipeline, DeliversAllThatPrecedesAnErrorWhereverItIsThrown) {
  constexpr int kFailing = 700;
  const Oversubscription allowed(4);
  for (int failing_stage = 0; failing_stage < 3; ++failing_stage) {
    ThreadPool pool(4);
    std::vector<int> items(pool.slots());
    std::vector<int> delivered;
    int next = 0;
    bool stalled = false;
    const auto pass = [&](int stage, int item) {
      if (stage == failing_stage && item >= kFailing) throw std::runtime_error(std::to_string(item));
      std::this_thread::sleep_for(std::chrono::microseconds(item % 7));
    };
    const auto source = [&](std::size_t slot, Wait wait) {
      stalled = !stalled && next % 100 == 50 && wait != Wait::kForever;
      if (stalled) return SourceStatus::kNothingYet;
      pass(0, items[slot] = next++);
      return SourceStatus::kItem;
    };
    const std::array<PipelineStage, 2> stages = {
        {{false, [&](std::size_t slot) { pass(1, items[slot]); }}, {true, [&](std::size_t slot) {
                                                                      pass(2, items[slot]);
                                                                      delivered.push_back(items[slot]);
                                                                    }}}};
    try {
      pool.run_pipeline(source, stages);
      FAIL();
    } catch (const std::runtime_error& error) {
      EXPECT_EQ(error.what(), std::to_string(kFailing));
    }
    std::vector<int> expected(kFailing);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(delivered, expected);
  }
}

TEST(Timeline, AccountsForEachThreadsTime) {
  Timeline timeline(2);
  const Activity serial = {"serial", Activity::kSerial};
  const Activity parallel = {"parallel", Activity::kParallel};
  timeline.lanes[0].changes = {{0, {}}, {1, serial}, {4, parallel}, {10, {}}};
  timeline.lanes[1].changes = {{0, {}}, {3, parallel}, {6, {}}};
  const Timeline::Totals totals = timeline.totals();
  EXPECT_EQ(std::tie(totals.serial, totals.parallel, totals.held_up, totals.waiting), std::tuple(3, 9, 2, 6));
}

}  // namespace
}  // namespace platemaze::internal
