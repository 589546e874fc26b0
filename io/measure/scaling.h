#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/kernel/kernel.h"

namespace platemaze::internal {

enum class ScaleJob {
  kPuzzles,       // solve --split puzzles
  kArrangements,  // solve --search exhaustive --split arrangements
  kCensus,        // census
};

struct ScaleRow {
  int threads = 1;
  double median_seconds = 0;
  double spread = 0;  // slowest less fastest, over the median
  double speedup = 0;
  bool oversubscribed = false;
  std::uint64_t checksum = 0;

  [[nodiscard]] double efficiency() const { return speedup / threads; }
};

struct ScaleSeries {
  static constexpr int kProjectedCores = 32;

  std::string_view job;
  std::string workload;
  std::uint64_t puzzles = 0;
  double serial_share = 0;  // of one thread's time
  std::vector<ScaleRow> rows;

  // Amdahl's law, which ignores memory bandwidth and the cost of sharing out the work.
  [[nodiscard]] double projected_speedup() const {
    return 1 / (serial_share + (1 - serial_share) / kProjectedCores);
  }
};

struct Scaling {
  std::string cpu;
  int usable_cores = 1;
  std::string_view kernel;
  std::string_view compiler;
  int runs = 0;
  std::vector<ScaleSeries> series;
};

// With no series yet.
Scaling describe_this_machine(const Kernel& kernel, int runs);

// Times the whole pipeline on a file. The thread counts start with 1, and take turns after a warm-up.
ScaleSeries measure_scaling(ScaleJob job, const std::string& path, const std::vector<int>& thread_counts,
                            int runs, const Kernel& kernel);

std::string to_table(const Scaling& scaling);
std::string to_json(const Scaling& scaling);
std::string to_csv(const Scaling& scaling);
std::string to_svg(const Scaling& scaling);

}  // namespace platemaze::internal
