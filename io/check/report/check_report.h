#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/base/text/errors.h"
#include "io/check/explain/explain.h"

// What `check` finds. Every text here is already printable, but may hold markup or a formula.
namespace platemaze::internal {

// This outcome says nothing of the solver itself.
struct NotJudged {
  enum Cause {
    kMachine,   // or an interruption; another run may give a verdict
    kUnusable,  // a language or a package that we lack, a link or a bad archive
    kNoTests,   // in this shard
  };

  std::string reason;
  Cause cause = kMachine;
};

// --all-tests gives each solver a score. A solver that did not compile has passed none.
struct Score {
  std::uint64_t total = 0;
  std::vector<TestResult> tests;

  [[nodiscard]] std::uint64_t passed() const {
    return std::ranges::count(tests, Verdict::kAC, &TestResult::verdict);
  }
  [[nodiscard]] Score of_kind(TestKind kind) const {
    Score part = {0, tests};
    std::erase_if(part.tests, [&](const TestResult& test) { return test.kind != kind; });
    part.total = part.tests.size();
    return part;
  }
};

struct SolverResult {
  std::string name;
  std::optional<std::string> hash;      // none if its code could not be read
  std::optional<std::string> language;  // none for an executable or a command
  std::string person;
  bool confined = false;
  std::optional<std::string> file;
  std::vector<std::string> passed_over;
  Limits limits;
  std::uint64_t tests_run = 0;  // up to and including the first failure, unless there is a score
  double seconds = 0;
  std::variant<NotJudged, NotCompiled, Failed, Passed> outcome;
  std::optional<Score> score;
  std::optional<Hunted> hunted;
  std::vector<Excused> excused;

  // Returns null unless the outcome is of that kind.
  template <class Outcome>
  [[nodiscard]] const Outcome* as() const {
    return std::get_if<Outcome>(&outcome);
  }

  [[nodiscard]] std::optional<Verdict> verdict() const {
    if (const auto* const failed = as<Failed>()) return failed->verdict;
    if (as<NotJudged>() != nullptr) return std::nullopt;
    return as<Passed>() != nullptr ? Verdict::kAC : Verdict::kCE;
  }
  [[nodiscard]] bool had_no_tests() const {
    return as<NotJudged>() != nullptr && as<NotJudged>()->cause == NotJudged::kNoTests;
  }
  [[nodiscard]] std::string_view verdict_name() const {
    return verdict() ? name_of(*verdict()) : "not judged";
  }
};

struct Report {
  std::string version;
  std::optional<std::uint64_t> seed;
  Shard shard;
  std::string tests_hash;
  std::uint64_t test_count = 0;
  double hunt_seconds = 0;
  std::optional<std::uint64_t> hunt_count;
  std::optional<std::string> hunt_only;  // the options that chose its puzzles
  int repeat = 1;
  Batching batch = Batching::kOff;
  std::uint64_t shrink_budget = 0;
  std::optional<double> time_limit;  // as given for all languages
  std::optional<std::int64_t> memory_limit;
  std::optional<std::uint64_t> batch_size;
  bool all_tests = false;
  bool sanitize = false;
  bool interrupted = false;
  std::vector<SolverResult> solvers;

  [[nodiscard]] std::ptrdiff_t count_with(std::optional<Verdict> verdict) const {
    return std::ranges::count(solvers, verdict, &SolverResult::verdict);
  }

  [[nodiscard]] ExitStatus exit_status() const {
    if (interrupted) return kInterrupted;
    const auto idle = std::ranges::count_if(solvers, &SolverResult::had_no_tests);
    if (count_with(std::nullopt) > idle) return kSystemFailed;
    return count_with(Verdict::kAC) + idle == std::ssize(solvers) ? kSuccess : kWrongAnswer;
  }
};

std::string to_json(const Report& report);
// Throws BadInput, without naming the file.
Report report_from_json(std::string_view text);

std::string to_csv(const Report& report);
std::string to_junit(const Report& report);
std::string to_html(const Report& report);
// A summary, with the text of the first few failures.
std::string to_markdown(const Report& report);

struct TextOptions {
  bool colour = false;
  bool is_screen = false;  // so the table comes last, where it will not have scrolled away
  // If there is one, a long fact is cut short. This keeps it whole in a file with that ending, and gives the
  // file's name, or nothing if it cannot.
  std::function<std::optional<std::string>(std::string_view ending, std::string_view text)> keep;
};
std::string to_text(const Report& report, const TextOptions& options = {});

// Writes a page for each person. Those of an interrupted run replace no earlier ones.
void write_feedback(const Report& report, const std::filesystem::path& folder);

// Joins every shard of one run. The names are for messages. Throws BadInput.
Report merge_shards(const std::vector<Report>& shards, const std::vector<std::string>& names);

}  // namespace platemaze::internal
