#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/range.h"

namespace platemaze::internal {

// Every interval here has 95% confidence, except as `fewest_samples` says.
using Interval = Range<double>;

// Bounds the chance of an event that was seen `count` times in `trials`. This is Wilson's interval, which
// stays accurate when the count is small.
Interval share_interval(std::uint64_t count, std::uint64_t trials);

// For the mean of many positive values, given its standard error as a share of it. A mean that comes out low
// also seems too certain, so this reaches further up than down.
Interval relative_interval(double mean, double relative_error);

// Where several intervals must all hold, each gets an equal share of the 5% chance of error. `intervals` is
// their number. With fewer samples than this, an interval is their whole range, and has less confidence: 94%
// for five, and 75% for three.
constexpr std::size_t fewest_samples(std::size_t intervals = 1) { return std::bit_width(40 * intervals); }

double median_of(std::vector<double> values);

struct Estimate {
  double value = 0;
  Interval interval{};
};

// Times have long tails, so these are Hodges and Lehmann's estimates, on logarithms, which a wild sample
// hardly moves. The intervals are those of rank tests. Samples must be positive and independent.
//
// This is the median, if noise is as likely to multiply a sample by any factor as to divide it.
Estimate typical_value(std::span<const double> samples, std::size_t intervals = 1);
// These samples were taken in pairs, so slow drift cancels.
Estimate paired_ratio(std::span<const double> above, std::span<const double> below,
                      std::size_t intervals = 1);
// One side may be far noisier than the other.
Estimate unpaired_ratio(std::span<const double> above, std::span<const double> below,
                        std::size_t intervals = 1);

std::vector<double> quotients_of(std::span<const double> above, std::span<const double> below);

}  // namespace platemaze::internal
