#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/core/puzzle.h"
#include "io/runner/solver.h"
#include "io/runner/verdict.h"

namespace platemaze::internal {

enum class SanitizerError { kDataRace, kOther };

// What a solver did with some puzzles.
struct RunResult {
  Verdict verdict = Verdict::kAC;
  std::size_t right = 0;  // answers before the first that is wrong or missing
  double seconds = 0;
  double wall_seconds = 0;
  std::int64_t peak_bytes = 0;  // or 0 if it was too small to see
  double share_of_output = 0;
  std::optional<Answer> printed;  // if the output was one number
  bool buried = false;            // the right answer came among other output
  bool ignored_input = false;
  bool is_asleep = false;  // and so TLE
  bool exited = false;     // by its own choice, whatever its status
  std::string output;      // these are printable. Of a stream's output, it is only the first wrong word
  std::string errors;
  std::string detail;  // such as the signal, or the limit passed
  std::string crash;   // what its runtime calls it, if anything
  std::optional<SanitizerError> sanitizer_error;
  std::optional<std::string> source_line;  // that it blames

  // The seconds that it took for each of so many puzzles, whether it worked or waited.
  [[nodiscard]] double pace_for(std::uint64_t puzzles) const {
    return std::max(seconds, wall_seconds) / static_cast<double>(puzzles);
  }

  // Whether two runs went wrong in the same way. Two crashes do so only if they end alike.
  [[nodiscard]] bool fails_like(const RunResult& other) const {
    return verdict == other.verdict &&
           (verdict != Verdict::kRE || (detail == other.detail && crash == other.crash));
  }
};

// The verdict on a run, in order of precedence: TLE, MLE, OLE, RE, WA. Output is compared token by token.
RunResult judge_run(const ProcessResult& ended, std::span<const Answer> expected, Limits limits);

// Judges the run that `attempt` makes with these options, and makes others if the machine may have disturbed
// it. Throws SystemError where the machine may be to blame for a failure.
RunResult judge_with_retries(const std::string& name, ProcessOptions process,
                             FunctionRef<ProcessResult(const ProcessOptions&)> attempt,
                             FunctionRef<RunResult(const ProcessResult&)> judge);

// The CPU time for a batch, in units of the limit for one puzzle. It is enough for typical puzzles.
constexpr double kAllowanceForEach = 0.1;
constexpr double batch_allowance(std::size_t puzzles) {
  return puzzles == 1 ? 1 : 2 + kAllowanceForEach * static_cast<double>(puzzles);
}

// `seconds` replaces the usual limit of CPU time.
Limits limits_for_batch(const Solver& solver, std::size_t puzzles,
                        std::optional<double> seconds = std::nullopt);

enum class Batching { kOff, kOn, kCounted };
constexpr auto names_of(Batching /*any*/) {
  return std::to_array<std::string_view>({"off", "on", "counted"});
}

// What one process of a solver reads before its puzzles.
std::string header_for(std::uint64_t puzzles, Batching batching);

}  // namespace platemaze::internal
