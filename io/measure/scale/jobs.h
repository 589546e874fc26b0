#pragma once

#include <array>
#include <string>

#include "engine/parallel/thread_pool.h"
#include "engine/search/solve.h"
#include "io/measure/scaling.h"
#include "io/puzzles/stream/inputs.h"

namespace platemaze::internal {

// One of the ways in which platemaze itself uses threads.
struct ScaleJob {
  std::string_view name;
  Split split;
  // None for a census, which is taken without the sieve so that it has work to share.
  std::optional<Search> search;
  BoundSharing sharing;
  std::string_view workload;  // unless another is given
  std::size_t sample;         // it takes only the first so many puzzles, unless told otherwise
};

inline constexpr std::array<ScaleJob, 5> kScaleJobs = {{
    {"puzzles", Split::kPuzzles, Search::kBounded, BoundSharing::kShared, "mixed", SIZE_MAX},
    {"arrangements", Split::kArrangements, Search::kExhaustive, BoundSharing::kShared, "crowded", 3000},
    {"census", Split::kAuto, std::nullopt, BoundSharing::kShared, "crowded", 3000},
    {"plain", Split::kArrangements, Search::kPlain, BoundSharing::kShared, "crowded", 60},
    {"private", Split::kArrangements, Search::kPlain, BoundSharing::kPrivate, "crowded", 60},
}};

struct JobPlan {
  const ScaleJob* job;
  const Kernel* kernel;
  std::vector<Input> inputs;
  std::string workload;  // what to call those
  int passes = 1;        // through them, in the run on one thread
  std::vector<int> thread_counts;
  bool is_weak = false;
};

// A job's rounds so far.
class JobRounds {
 public:
  // Warms up, on each thread count.
  JobRounds(JobPlan plan, const Machine& machine);

  // Runs the whole pipeline on each thread count twice: on a timeline, and then timed without one.
  // Throws Interrupted.
  void add_round();

  [[nodiscard]] bool has_rounds() const { return !rows_.front().runs.empty(); }
  [[nodiscard]] ScaleSeries series() const;
  // Gives the latest timeline of each row.
  std::vector<Timeline> take_timelines() { return std::move(timelines_); }

 private:
  struct Run;
  // What the timelines of one row showed, in each round.
  struct Breakdown {
    std::vector<double> serial;
    std::vector<double> waiting;
    std::vector<double> extra;
    std::vector<double> handout_seconds;
    std::vector<double> bfs_steps;
  };

  Run run(int threads, int passes, int first_thread, Timeline* timeline = nullptr) const;
  void pin(ThreadPool& pool, int first_thread) const;
  [[nodiscard]] double handout_seconds(const Timeline& timeline) const;
  void add_timelines();

  JobPlan plan_;
  const Machine& machine_;
  std::uint64_t puzzles_in_pass_ = UINT64_MAX;
  std::optional<std::uint64_t> checksum_;  // of one pass
  std::vector<ScaleRow> rows_;
  std::vector<Breakdown> breakdowns_;
  std::vector<double> serial_shares_;
  std::vector<Timeline> timelines_;
};

}  // namespace platemaze::internal
