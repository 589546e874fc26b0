#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/measure/machine.h"
#include "io/report/data/statistics.h"

// How a job's speed grows with its threads, whether the job is ours or someone else's solver.
namespace platemaze::internal {

// Shares of the time of all a run's threads, beyond what one thread loses. Noise can make them negative.
struct LostTime {
  std::optional<double>
      serial;  // the part of `idle` in which another thread was in a serial stage, if we know
  double idle = 0;
  double extra = 0;  // busy, beyond what one thread needs for the same job
};

struct ScaleRow {
  int threads = 1;
  int size = 1;  // of its job, in multiples of the first row's
  std::uint64_t puzzles = 0;

  // One of each for every round. `copies` is the mean of independent one-thread copies that ran at once.
  std::vector<Timing> runs;
  std::vector<Timing> copies;
  int copy_count = 1;

  // These follow from those, by summarise().
  double median_seconds = 0;
  double cpu_seconds = 0;
  double spread = 0;  // slowest less fastest, over the median
  Estimate speedup;
  Estimate ceiling;  // 0 if neither it nor any interval was measured
  Estimate of_ceiling;
  bool oversubscribed = false;
  std::optional<LostTime> lost;
  std::vector<std::string> warnings;  // rows with the same trouble have the same words

  // These are known only of our own jobs.
  std::optional<std::string> checksum;
  std::optional<double> handout_seconds;  // what it costs to hand the job out, measured with no work to do
  std::optional<double> bfs_steps;        // for each puzzle

  [[nodiscard]] double efficiency() const { return speedup.value / threads; }
  // With more threads than cores, a thread that waits for one would count as an idle core.
  [[nodiscard]] bool has_losses() const { return lost && threads > 1 && !oversubscribed; }
  // Karp and Flatt's serial fraction: the one for which Amdahl's law gives this speed-up.
  [[nodiscard]] std::optional<double> karp_flatt() const;
  [[nodiscard]] std::vector<double> samples() const;
  [[nodiscard]] std::vector<double> ceiling_samples() const;
};

struct ScaleSeries {
  std::string job;  // these two are printable
  std::string workload;
  std::vector<ScaleRow> rows;          // the first has one thread
  std::optional<double> serial_share;  // of one thread's time

  // The one with the most threads that had a core each.
  [[nodiscard]] const ScaleRow& widest_row() const;
};

// Adds a sample to every row, or to none if the job throws. Each function runs the job once. Several copies
// run at once, numbered from 0.
void time_round(std::vector<ScaleRow>& rows, const Machine& machine,
                FunctionRef<Timing(const ScaleRow& row)> run, FunctionRef<Timing(int copy)> run_copy);

// The rows must have samples.
void summarise(std::vector<ScaleRow>& rows, const Machine& machine);

}  // namespace platemaze::internal
