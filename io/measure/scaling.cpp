#include "io/measure/scaling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

// Starting and joining threads takes about a millisecond, and the scheduler's ticks are up to ten.
constexpr double kShortestRun = 0.02;
constexpr double kWidestInterval = 1.25;
// A thread that never waits should be running for nearly all of the time.
constexpr double kLeastCpuShare = 0.9;

std::vector<double> each(const std::vector<Timing>& timings, double Timing::*field) {
  std::vector<double> values(timings.size());
  std::ranges::transform(timings, values.begin(), field);
  return values;
}

Estimate scaled_ratio(const std::vector<double>& above, const std::vector<double>& below, double factor) {
  const auto [value, interval] = paired_ratio(above, below);
  return {factor * value, {factor * interval.low, factor * interval.high}};
}

std::optional<std::string> warning_for(const ScaleRow& row, const Machine& machine) {
  std::vector<std::string> warnings;
  if (row.median_seconds < kShortestRun)
    warnings.push_back(fmt::format("too short: a run takes {:.3g} ms, and should take {:g} or more",
                                   1000 * row.median_seconds, 1000 * kShortestRun));
  const Interval interval = row.threads == 1 ? typical_value(row.samples()).interval : row.speedup.interval;
  if (row.runs.size() + 1 < fewest_samples()) {
    warnings.push_back(fmt::format("too few runs: {} cannot show the noise", row.runs.size()));
  } else if (interval.high > kWidestInterval * interval.low) {
    warnings.push_back(fmt::format(
        "too noisy: its {} is uncertain by {:.0f}% (close other programs or raise --runs)",
        row.threads == 1 ? "time" : "speed-up", std::ceil(100 * (interval.high / interval.low - 1))));
  }
  const double cpu_share =
      median_of(quotients_of(each(row.copies, &Timing::cpu_seconds), row.ceiling_samples()));
  if (row.oversubscribed) {
    warnings.push_back(
        fmt::format("oversubscribed: its threads share {}", counted(machine.usable_cores, "core")));
  } else if (row.threads > machine.whole_cores()) {
    warnings.push_back(
        fmt::format("its threads share {} as hyperthreads", counted(machine.whole_cores(), "core")));
  }
  if (cpu_share < kLeastCpuShare)
    warnings.push_back(fmt::format(
        "probably sharing its cores: a one-thread copy ran for only {:.0f}% of the time", 100 * cpu_share));
  return warnings.empty() ? std::nullopt : std::optional(fmt::format("{}", fmt::join(warnings, "; ")));
}

}  // namespace

std::vector<double> ScaleRow::samples() const { return each(runs, &Timing::seconds); }

std::vector<double> ScaleRow::ceiling_samples() const { return each(copies, &Timing::seconds); }

// Every other round goes backwards, so that no row always follows the same one.
void time_round(const JobRunner& job, std::vector<ScaleRow>& rows, const Machine& machine) {
  std::vector<ScaleRow> after = rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ScaleRow& row = after[rows[0].runs.size() % 2 == 0 ? i : rows.size() - 1 - i];
    row.copy_count = std::min(row.threads, machine.usable_cores);
    row.runs.push_back(job.run(row));
    row.copies.push_back(row.threads == 1 ? row.runs.back() : time_copies(row.copy_count, job.run_copy));
  }
  rows = std::move(after);
}

void summarise(std::vector<ScaleRow>& rows, const Machine& machine) {
  const std::vector<double> alone = rows.front().samples();
  for (ScaleRow& row : rows) {
    const std::vector<double> samples = row.samples();
    const std::vector<double> copies = row.ceiling_samples();
    row.median_seconds = median_of(samples);
    row.cpu_seconds = median_of(each(row.runs, &Timing::cpu_seconds));
    row.spread = (std::ranges::max(samples) - std::ranges::min(samples)) / row.median_seconds;
    row.speedup = scaled_ratio(alone, samples, row.size);
    row.ceiling = scaled_ratio(alone, copies, row.copy_count);
    row.of_ceiling = scaled_ratio(copies, samples, static_cast<double>(row.size) / row.copy_count);
    row.oversubscribed = row.threads > machine.usable_cores;
    row.warning = warning_for(row, machine);
  }
}

}  // namespace platemaze::internal
