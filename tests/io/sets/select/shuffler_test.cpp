#include "io/sets/select/shuffler.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace platemaze::internal {
namespace {

std::vector<std::int64_t> shuffled_numbers(int count, std::uint64_t seed, std::size_t most_held) {
  Shuffler shuffler(seed, most_held);
  for (int number = 0; number < count; ++number) shuffler.add({{}, number});
  std::vector<std::int64_t> numbers;
  for (std::vector<PuzzleWithClaim> items; !(items = shuffler.take()).empty();) {
    EXPECT_LT(items.size(), most_held);
    for (const PuzzleWithClaim& item : items) numbers.push_back(item.claim().value());
  }
  return numbers;
}

TEST(Shuffler, LosesNothingAndMixesAllHoweverOftenItDeals) {
  constexpr int kCount = 250'000;
  std::vector<std::int64_t> in_order(kCount);
  std::iota(in_order.begin(), in_order.end(), 0);
  for (const std::size_t most_held : {1'000'000, 10'000, 1'330}) {
    std::vector<std::int64_t> numbers = shuffled_numbers(kCount, 1, most_held);
    const int rises = std::inner_product(numbers.begin() + 1, numbers.end(), numbers.begin(), 0, std::plus(),
                                         std::greater());
    EXPECT_NEAR(rises, kCount / 2.0, 600) << most_held;
    EXPECT_NEAR(std::accumulate(numbers.begin(), numbers.begin() + 1000, 0.0) / 1000, kCount / 2.0, 10'000);
    std::ranges::sort(numbers);
    EXPECT_TRUE(numbers == in_order);
  }
}

TEST(Shuffler, MakesEveryOrderEquallyLikely) {
  std::map<std::vector<std::int64_t>, int> counts;
  for (int seed = 0; seed < 6000; ++seed) ++counts[shuffled_numbers(3, seed, 10)];
  EXPECT_EQ(counts.size(), 6);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 120);
}

}  // namespace
}  // namespace platemaze::internal
