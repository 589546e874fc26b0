#include "engine/parallel/find_first.h"

#include <gtest/gtest.h>

#include <thread>

namespace platemaze::internal {
namespace {

TEST(FindFirst, IsTheLowestEvenIfItFinishesLast) {
  const auto attempt = [](std::uint64_t index, const IsCancelled& /*is_cancelled*/) {
    if (index == 5) std::this_thread::sleep_for(std::chrono::milliseconds(30));
    return index >= 5;
  };
  EXPECT_EQ(find_first(100, 4, attempt), 5);
  EXPECT_EQ(find_first(5, 4, attempt), std::nullopt);
}

}  // namespace

}  // namespace platemaze::internal
