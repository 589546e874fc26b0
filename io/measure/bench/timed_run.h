#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/measure/scaling.h"
#include "io/runner/judging.h"

namespace platemaze::internal {

// Puzzles laid out as the inputs of a solver's processes, with their answers. They wait in files, so that no
// timed run waits for us.
class BenchInput {
 public:
  struct Part {
    std::string path;
    std::size_t first;
    std::vector<Answer> answers;
  };

  // Each puzzle comes `copies` times in a row, first as it is and then with its plates reordered and turned.
  // So a set whose hard puzzles lie together keeps that shape.
  BenchInput(std::span<const Puzzle> puzzles, Batching batching, std::size_t batch_size,
             std::size_t copies = 1);

  [[nodiscard]] std::span<const Puzzle> puzzles() const { return puzzles_; }
  [[nodiscard]] std::size_t copies() const { return copies_; }
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }

  std::vector<std::size_t> numbers;  // for messages, unless the puzzles are numbered from 1

 private:
  ScratchFolder folder_;
  std::vector<Puzzle> puzzles_;
  std::size_t copies_;
  std::vector<Part> parts_;
};

// Thrown when a solver fails, as its times then mean nothing.
struct BenchFailure {
  Verdict verdict;
  std::string message;     // printable
  std::size_t puzzle = 0;  // the index of the one that it got wrong, not counting copies
};

struct PeakMemory {
  std::int64_t bytes = 0;
  bool is_bound = true;  // it was no more than this

  void add(const PeakMemory& other);
};

struct TimedRun {
  Timing timing;
  PeakMemory memory;

  TimedRun& operator+=(const TimedRun& other);
};

// Runs a solver on one part, and checks every answer. `seconds` replaces the usual limit of CPU time.
TimedRun run_timed(const Solver& solver, const BenchInput& input, const BenchInput::Part& part,
                   const Placement& placement, std::optional<double> seconds = std::nullopt);
// Runs the solver on every part in turn.
TimedRun run_timed(const Solver& solver, const BenchInput& input, const Placement& placement,
                   std::optional<double> seconds = std::nullopt);

}  // namespace platemaze::internal
