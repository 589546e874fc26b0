#include "io/report/data/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace platemaze::internal {
namespace {

// A normal variable is within this many standard deviations of its mean 95% of the time.
constexpr double kZ = 1.959964;

// The same for each of so many intervals, by Newton's method.
double z_for(std::size_t intervals) {
  const double error = 0.05 / static_cast<double>(intervals);
  double z = kZ;
  for (int step = 0; step < 20; ++step)
    z += (std::erfc(z / std::numbers::sqrt2) - error) * std::exp(z * z / 2) * std::sqrt(std::numbers::pi / 2);
  return z;
}

// A rank test's statistic is how many of these logarithms lie above the truth, and is close to normal.
Estimate estimate_from(std::vector<double> logarithms, double variance, std::size_t intervals) {
  std::ranges::sort(logarithms);
  const double half = static_cast<double>(logarithms.size()) / 2;
  const auto dropped =
      static_cast<std::size_t>(std::max(half - z_for(intervals) * std::sqrt(variance) - 0.5, 0.0));
  return {std::exp(median_of(logarithms)),
          {std::exp(logarithms[dropped]), std::exp(logarithms.rbegin()[dropped])}};
}

// The variance of a sum of so many values like these.
double variance_of_sum(std::span<const double> values) {
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return squares * n / std::max(n - 1, 1.0);
}

}  // namespace

Interval share_interval(std::uint64_t count, std::uint64_t trials) {
  const auto n = static_cast<double>(trials);
  const auto hits = static_cast<double>(count);
  const double centre = (hits + kZ * kZ / 2) / (n + kZ * kZ);
  const double reach =
      kZ * std::sqrt(hits * static_cast<double>(trials - count) / n + kZ * kZ / 4) / (n + kZ * kZ);
  return {count == 0 ? 0 : centre - reach, count == trials ? 1 : centre + reach};
}

Interval relative_interval(double mean, double relative_error) {
  return {mean * std::exp(-kZ * relative_error), mean * std::exp(kZ * relative_error)};
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

Estimate typical_value(std::span<const double> samples, std::size_t intervals) {
  std::vector<double> midpoints;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) midpoints.push_back(std::log(samples[i] * samples[j]) / 2);
  }
  const auto n = static_cast<double>(samples.size());
  return estimate_from(std::move(midpoints), n * (n + 1) * (2 * n + 1) / 24, intervals);
}

std::vector<double> quotients_of(std::span<const double> above, std::span<const double> below) {
  std::vector<double> quotients(above.size());
  std::ranges::transform(above, below, quotients.begin(), std::divides());
  return quotients;
}

Estimate paired_ratio(std::span<const double> above, std::span<const double> below, std::size_t intervals) {
  return typical_value(quotients_of(above, below), intervals);
}

// Mann and Whitney's variance holds only if both sides are equally noisy. Fligner and Policello's comes from
// how many of the other side each sample beats, and can come out too small by chance. So the larger is taken.
Estimate unpaired_ratio(std::span<const double> above, std::span<const double> below, std::size_t intervals) {
  std::vector<double> differences;
  for (const double a : above) {
    for (const double b : below) differences.push_back(std::log(a / b));
  }
  const double shift = median_of(differences);
  std::vector<double> wins(above.size());
  std::vector<double> losses(below.size());
  for (std::size_t pair = 0; pair < differences.size(); ++pair) {
    if (differences[pair] <= shift) continue;
    ++wins[pair / below.size()];
    ++losses[pair % below.size()];
  }
  const auto pairs = static_cast<double>(differences.size());
  const double variance = std::max(pairs * static_cast<double>(above.size() + below.size() + 1) / 12,
                                   variance_of_sum(wins) + variance_of_sum(losses) + pairs / 4);
  return estimate_from(std::move(differences), variance, intervals);
}

}  // namespace platemaze::internal
