#include "engine/parallel/find_first.h"

#include <gtest/gtest.h>

#include <atomic>

namespace platemaze::internal {
namespace {

TEST(FindFirst, IsTheLowestEvenIfItFinishesLast) {
  std::atomic<bool> found_later = false;
  const auto attempt = [&](std::uint64_t index, const IsCancelled& /*is_cancelled*/) {
    if (index == 5) found_later.wait(false);
    if (index > 5) {
      found_later = true;
      found_later.notify_all();
    }
    return index >= 5;
  };
  EXPECT_EQ(find_first(100, 4, attempt), 5);
  EXPECT_EQ(find_first(5, 4, attempt), std::nullopt);
}

TEST(RunConcurrently, DoesEveryTaskOnce) {
  for (const int threads : {1, 4}) {
    std::vector<int> runs(50);
    run_concurrently(runs.size(), threads, [&](std::uint64_t i) { ++runs[i]; });
    EXPECT_EQ(runs, std::vector(50, 1));
    run_concurrently(threads, {[&] { runs[0] += 10; }, [&] { runs[1] += 20; }});
    EXPECT_EQ(runs[0], 11);
    EXPECT_EQ(runs[1], 21);
  }
}

}  // namespace

}  // namespace platemaze::internal
