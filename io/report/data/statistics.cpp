#include "io/report/data/statistics.h"

#include <algorithm>
#include <cmath>

namespace platemaze::internal {
namespace {

// A normal variable is within this many standard deviations of its mean 95% of the time.
constexpr double kZ = 1.959964;
// It is within this many 98.75% of the time.
constexpr double kZForFourLooks = 2.497705;

// A rank test's statistic is how many of these logarithms lie above the truth, and is close to normal.
Estimate estimate_from(std::vector<double> logarithms, double variance, LookCount looks) {
  const double z = looks == LookCount::kOne ? kZ : kZForFourLooks;
  std::ranges::sort(logarithms);
  const double half = static_cast<double>(logarithms.size()) / 2;
  const auto dropped = static_cast<std::size_t>(std::max(half - z * std::sqrt(variance) - 0.5, 0.0));
  return {std::exp(median_of(logarithms)),
          {std::exp(logarithms[dropped]), std::exp(logarithms.rbegin()[dropped])}};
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

Estimate typical_value(std::span<const double> samples, LookCount looks) {
  std::vector<double> midpoints;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) midpoints.push_back(std::log(samples[i] * samples[j]) / 2);
  }
  const auto n = static_cast<double>(samples.size());
  return estimate_from(std::move(midpoints), n * (n + 1) * (2 * n + 1) / 24, looks);
}

std::vector<double> quotients_of(std::span<const double> above, std::span<const double> below) {
  std::vector<double> quotients(above.size());
  std::ranges::transform(above, below, quotients.begin(), std::divides());
  return quotients;
}

Estimate paired_ratio(std::span<const double> above, std::span<const double> below, LookCount looks) {
  return typical_value(quotients_of(above, below), looks);
}

Estimate unpaired_ratio(std::span<const double> above, std::span<const double> below, LookCount looks) {
  std::vector<double> differences;
  for (const double a : above) {
    for (const double b : below) differences.push_back(std::log(a / b));
  }
  const auto variance = static_cast<double>(differences.size() * (above.size() + below.size() + 1)) / 12;
  return estimate_from(std::move(differences), variance, looks);
}

}  // namespace platemaze::internal
