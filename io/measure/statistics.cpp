#include "io/measure/statistics.h"

#include <algorithm>
#include <cmath>

namespace platemaze::internal {
namespace {

// A normal variable is within this many standard deviations of its mean 95% of the time.
constexpr double kZ = 1.959964;

}  // namespace

Interval share_interval(std::uint64_t count, std::uint64_t trials) {
  const auto n = static_cast<double>(trials);
  const auto hits = static_cast<double>(count);
  const double centre = (hits + kZ * kZ / 2) / (n + kZ * kZ);
  const double reach =
      kZ * std::sqrt(hits * static_cast<double>(trials - count) / n + kZ * kZ / 4) / (n + kZ * kZ);
  return {count == 0 ? 0 : centre - reach, count == trials ? 1 : centre + reach};
}

}  // namespace platemaze::internal
