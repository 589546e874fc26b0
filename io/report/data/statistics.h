#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/range.h"

namespace platemaze::internal {

// Every interval here has 95% confidence, except as kFewestSamples says.
using Interval = Range<double>;

// Each look at a growing sample is another chance to be wrong. With kFour, each interval has a quarter of the
// 5%, so that all four together have 95% confidence.
enum class LookCount { kOne, kFour };

// Bounds the chance of an event that was seen `count` times in `trials`. This is Wilson's interval, which
// stays accurate when the count is small.
Interval share_interval(std::uint64_t count, std::uint64_t trials);

// For the mean of many positive values, given its standard error as a share of it. A mean that comes out low
// also seems too certain, so this reaches further up than down.
Interval relative_interval(double mean, double relative_error);

// With fewer samples than this, an interval is their whole range. That has 94% confidence for five, and
// 75% for three.
constexpr std::size_t kFewestSamples = 6;

double median_of(std::vector<double> values);

struct Estimate {
  double value = 0;
  Interval interval{};
};

// Times have long tails, so these are Hodges and Lehmann's estimates, on logarithms, with the intervals of
// the rank tests. They assume nothing of the noise's shape, and a wild sample hardly moves the estimate. With
// under 9 samples, or 12 for four looks, one can move an end of the interval outward. All samples must be
// positive.
Estimate typical_value(std::span<const double> samples, LookCount looks = LookCount::kOne);
// These samples were taken in pairs, so slow drift cancels.
Estimate paired_ratio(std::span<const double> above, std::span<const double> below,
                      LookCount looks = LookCount::kOne);
Estimate unpaired_ratio(std::span<const double> above, std::span<const double> below,
                        LookCount looks = LookCount::kOne);

std::vector<double> quotients_of(std::span<const double> above, std::span<const double> below);

}  // namespace platemaze::internal
