#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/check/explain/explain.h"
#include "io/text/errors.h"

// What `check` finds. Every text here is already printable, but may hold markup or a formula.
namespace platemaze::internal {

// We were interrupted, or could not run the solver. It says nothing of the solver itself.
struct NotJudged {
  std::string reason;
};

struct SolverResult {
  std::string name;
  std::optional<std::string> hash;      // none if its code could not be read
  std::optional<std::string> language;  // none for an executable or a command
  Limits limits;
  std::uint64_t tests_run = 0;  // up to and including the first failure
  double seconds = 0;
  std::variant<NotJudged, NotCompiled, Failed, Passed> outcome;

  // Null unless the outcome is of that kind.
  template <class Outcome>
  [[nodiscard]] const Outcome* as() const {
    return std::get_if<Outcome>(&outcome);
  }

  [[nodiscard]] std::optional<Verdict> verdict() const {
    if (const auto* const failed = as<Failed>()) return failed->verdict;
    if (as<NotJudged>() != nullptr) return std::nullopt;
    return as<Passed>() != nullptr ? Verdict::kAC : Verdict::kCE;
  }
  [[nodiscard]] std::string_view verdict_name() const { return verdict() ? name_of(*verdict()) : "none"; }
};

struct Report {
  std::string version;
  std::optional<std::uint64_t> seed;
  Shard shard;
  std::string tests_hash;
  std::uint64_t test_count = 0;
  double hunt_seconds = 0;
  Batching batch = Batching::kOff;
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
