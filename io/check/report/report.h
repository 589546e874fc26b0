#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/puzzle.h"
#include "engine/parallel/shard.h"
#include "io/system/supervisor.h"
#include "io/text/errors.h"

// What `check` finds. Every text here is already printable, but may hold markup or a formula.
namespace platemaze::internal {

enum class Verdict { kAC, kWA, kTLE, kMLE, kOLE, kRE, kCE };
constexpr std::array<std::string_view, 7> kVerdictNames = {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"};

struct Counterexample {
  std::uint64_t test = 0;  // counted from 1
  Puzzle original;         // as that test had it
  Puzzle puzzle;
  std::vector<Puzzle> preceded_by;  // in a batch, if the puzzle passes alone
  Answer expected = kNoPath;
  std::string got;
  std::string errors;  // the solver's standard error
  std::string detail;  // such as the signal, or the limit passed
  std::string hint;
  bool flaky = false;
  bool minimal = false;
  std::uint64_t shrink_runs = 0;
  std::string replay;
  std::string saved_as;
};

struct Passed {
  std::uint64_t distinct = 0;
  std::map<Answer, std::uint64_t> answers;
  std::uint64_t slowest_test = 0;
  double slowest_seconds = 0;
};

struct SolverResult {
  std::string name;
  std::string hash;
  std::string language;
  Limits limits;
  std::optional<Verdict> verdict;  // none if we were interrupted or could not run it
  std::string message;             // the compiler's, or why there is no verdict
  std::uint64_t tests_run = 0;     // up to and including the first failure
  double seconds = 0;
  std::optional<Passed> passed;
  std::optional<Counterexample> counterexample;
  std::string likely_mistake;  // for WA: a name from the catalogue, or "unknown"
  std::string explanation;

  [[nodiscard]] std::string_view verdict_name() const {
    return verdict ? kVerdictNames[static_cast<int>(*verdict)] : "none";
  }
};

struct Report {
  std::string version;
  std::optional<std::uint64_t> seed;
  Shard shard;
  std::string tests_hash;
  std::uint64_t test_count = 0;
  double hunt_seconds = 0;
  std::string batch;  // "off", "on" or "counted"
  std::uint64_t shrink_budget = 0;
  std::optional<double> time_limit;  // as given for all languages
  std::optional<std::int64_t> memory_limit;
  bool interrupted = false;
  std::vector<SolverResult> solvers;

  [[nodiscard]] std::ptrdiff_t count_with(std::optional<Verdict> verdict) const {
    return std::ranges::count(solvers, verdict, &SolverResult::verdict);
  }

  [[nodiscard]] ExitStatus exit_status() const {
    if (interrupted) return kInterrupted;
    if (count_with(std::nullopt) > 0) return kSystemFailed;
    return count_with(Verdict::kAC) == std::ssize(solvers) ? kSuccess : kWrongAnswer;
  }
};

std::string to_json(const Report& report);
// Throws BadInput, without naming the file.
Report report_from_json(std::string_view text);

std::string to_csv(const Report& report);
std::string to_junit(const Report& report);
std::string to_html(const Report& report);
std::string to_terminal(const Report& report, bool colour);

// Joins every shard of one run. The names are for messages. Throws BadInput.
Report merge_shards(const std::vector<Report>& shards, const std::vector<std::string>& names);

}  // namespace platemaze::internal
