#pragma once

#include <cstdint>

#include "engine/core/range.h"

namespace platemaze::internal {

// Every interval here has 95% confidence.
using Interval = Range<double>;

// For the chance of an event that was seen `count` times in `trials`. This is Wilson's interval, which stays
// sound when the count is small.
Interval share_interval(std::uint64_t count, std::uint64_t trials);

}  // namespace platemaze::internal
