#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "io/check/report/check_report.h"
#include "io/report/data/stored_report.h"

namespace platemaze::internal {
namespace {

auto options_of(const Report& report) {
  return std::tie(report.hunt_seconds, report.batch, report.shrink_budget, report.batch_size,
                  report.all_tests, report.sanitize, report.hunt_count, report.hunt_only, report.repeat);
}

// Names what differs, or returns nothing if the two are shards of one run.
std::string difference_between(const Report& a, const Report& b) {
  if (a.version != b.version) return "the version of platemaze";
  if (a.shard.count != b.shard.count) return "the number of shards";
  if (a.tests_hash != b.tests_hash) return "the tests";
  if (a.seed != b.seed) return "the seed";
  if (options_of(a) != options_of(b)) return "the options";
  if (!std::ranges::equal(a.solvers, b.solvers, {}, &SolverResult::name, &SolverResult::name))
    return "the list of solvers";
  for (std::size_t i = 0; i < a.solvers.size(); ++i) {
    if (a.solvers[i].hash && b.solvers[i].hash && a.solvers[i].hash != b.solvers[i].hash)
      return "the code or the commands of " + a.solvers[i].name;
    if (a.solvers[i].limits != b.solvers[i].limits) return "the limits";
  }
  return "";
}

void check_complete(const std::vector<Report>& shards, const std::vector<std::string>& names) {
  std::vector<Shard> numbers;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Shard shard = numbers.emplace_back(shards[i].shard);
    if (shards[i].interrupted) throw interrupted_shard_error(names[i], shard);
    if (const std::string difference = difference_between(shards[0], shards[i]); !difference.empty()) {
      throw BadInput(fmt::format("{} and {} are not from the same run, as they differ in {}", names[0],
                                 names[i], difference));
    }
  }
  require_every_shard(numbers, names, "check");
}

// The unsharded run would have stopped at the earliest trouble. A shard with no verdict may hide that,
// unless it had no tests.
auto precedence(const SolverResult& result) {
  const auto* const failed = result.as<Failed>();
  return std::tuple(result.had_no_tests(), result.verdict().has_value(), result.verdict() == Verdict::kAC,
                    failed != nullptr ? failed->example.test : 0);
}

void add_to(Passed& merged, const Passed& other) {
  merged.distinct += other.distinct;
  for (const auto& [answer, count] : other.answers) merged.answers[answer] += count;
  if (merged.slowest_test == 0 || other.slowest_seconds > merged.slowest_seconds) {
    merged.slowest_seconds = other.slowest_seconds;
    merged.slowest_test = other.slowest_test;
    merged.slowest_puzzles = other.slowest_puzzles;
  }
}

// The score stands only if every shard that had tests has one.
std::optional<Score> joined_score(const std::vector<const SolverResult*>& shards) {
  Score joined;
  for (const SolverResult* shard : shards) {
    if (shard->had_no_tests()) continue;
    if (!shard->score) return std::nullopt;
    joined.total += shard->score->total;
    joined.tests.insert(joined.tests.end(), shard->score->tests.begin(), shard->score->tests.end());
  }
  std::ranges::sort(joined.tests, {}, &TestResult::test);
  return joined;
}

SolverResult joined(const std::vector<const SolverResult*>& shards, std::uint64_t test_count) {
  SolverResult merged =
      **std::ranges::min_element(shards, {}, [](const SolverResult* shard) { return precedence(*shard); });
  Passed passed;
  std::uint64_t tests_run = 0;
  merged.seconds = 0;
  merged.hunted.reset();
  merged.excused.clear();
  for (const SolverResult* shard : shards) {
    merged.seconds += shard->seconds;
    merged.confined &= shard->confined;
    tests_run += shard->tests_run;
    std::ranges::copy(shard->excused, std::back_inserter(merged.excused));
    if (shard->hunted) {
      const Hunted so_far = merged.hunted.value_or(Hunted());
      merged.hunted = {so_far.puzzles + shard->hunted->puzzles, so_far.seconds + shard->hunted->seconds,
                       so_far.solver_seconds + shard->hunted->solver_seconds};
    }
    if (shard->as<Passed>() != nullptr) add_to(passed, *shard->as<Passed>());
  }
  merged.score = merged.verdict() ? joined_score(shards) : std::nullopt;
  if (const auto* const failed = merged.as<Failed>()) {
    merged.tests_run =
        merged.score ? std::max(merged.score->total, failed->example.test) : failed->example.test;
    // The unsharded run would not have got as far as its hunt.
    if (failed->example.test <= test_count) merged.hunted.reset();
  }
  if (merged.as<Passed>() == nullptr && !merged.had_no_tests()) return merged;
  if (tests_run < test_count || tests_run == 0) {
    throw BadInput(
        fmt::format("the shards ran only {} of the {} tests on {}", tests_run, test_count, merged.name));
  }
  merged.tests_run = tests_run;
  merged.outcome = passed;
  return merged;
}

}  // namespace

Report merge_shards(const std::vector<Report>& shards, const std::vector<std::string>& names) {
  check_complete(shards, names);
  Report merged = shards[0];
  merged.shard = {};
  for (std::size_t i = 0; i < merged.solvers.size(); ++i) {
    std::vector<const SolverResult*> results(shards.size());
    for (const Report& shard : shards) results[shard.shard.number - 1] = &shard.solvers[i];
    merged.solvers[i] = joined(results, merged.test_count);
  }
  return merged;
}

}  // namespace platemaze::internal
