#include "io/check/run/testing.h"

#include <chrono>
#include <map>

#include "engine/generate/families.h"
#include "engine/search/solve.h"
#include "io/check/run/find_first.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kBatchSize = 100;

Puzzle hunted_puzzle(std::uint64_t seed, std::uint64_t index) {
  return Generator({.family = static_cast<Family>(index % kFamilyNames.size()), .seed = seed}).puzzle(index);
}

// A lot is what one process gets: a test, or with batching a run of them. Lots are dealt to shards in
// turn, so that each shard meets the most revealing tests early and sees the same batches as the whole.
class TestRun {
 public:
  TestRun(const Solver& solver, const CheckPlan& plan, int threads, SolverResult& result)
      : solver_(solver),
        plan_(plan),
        threads_(threads),
        result_(result),
        lot_size_(plan.run.batching == Batching::kOff ? 1 : kBatchSize) {}

  std::optional<Failure> run() {
    const std::span<const Puzzle> tests = plan_.tests;
    run_lots(0, [&](std::uint64_t first) {
      const auto rest = tests.subspan(std::min<std::uint64_t>(first, tests.size()));
      const auto lot = rest.first(std::min(lot_size_, rest.size()));
      return std::vector(lot.begin(), lot.end());
    });
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(plan_.hunt_seconds);
    if (failures_.empty() && plan_.hunt_seconds > 0) {
      run_lots(tests.size(), [&](std::uint64_t first) {
        std::vector<Puzzle> lot;
        while (lot.size() < lot_size_ && std::chrono::steady_clock::now() < deadline)
          lot.push_back(hunted_puzzle(plan_.seed, first + lot.size()));
        return lot;
      });
    }
    if (!failures_.empty()) return failures_.begin()->second;
    passed_.distinct = seen_.size();
    result_.passed = passed_;
    return std::nullopt;
  }

 private:
  // Runs lots until one is empty or fails.
  void run_lots(std::uint64_t tests_before,
                const std::function<std::vector<Puzzle>(std::uint64_t first)>& lot_at) {
    const std::uint64_t run_before = result_.tests_run;
    first_hit(UINT64_MAX, threads_, [&](std::uint64_t turn, const std::function<bool()>& is_moot) {
      const std::uint64_t first = (turn * plan_.shard.count + plan_.shard.number - 1) * lot_size_;
      const std::vector<Puzzle> lot = lot_at(first);
      if (lot.empty()) return true;
      std::optional<Failure> failure = run_lot(lot, tests_before + first + 1, is_moot);
      if (!failure || is_moot()) return false;
      const std::scoped_lock lock(mutex_);
      failures_.emplace(run_before + turn * lot_size_ + failure->test - tests_before - first, *failure);
      return true;
    });
    if (!failures_.empty()) result_.tests_run = failures_.begin()->first;
  }

  std::optional<Failure> run_lot(std::span<const Puzzle> lot, std::uint64_t first_test,
                                 const std::function<bool()>& is_moot) {
    const Outcome outcome = solver_.run(lot, is_moot);
    if (is_moot()) return std::nullopt;
    if (outcome.verdict == Verdict::kAC) {
      count(lot, first_test, outcome.seconds);
      return std::nullopt;
    }
    if (lot.size() == 1) return Failure{first_test, {lot[0]}, outcome};

    // A wrong token points at its puzzle. After any other failure, output may have been lost in a buffer.
    const std::size_t suspect = std::min(outcome.right, lot.size() - 1);
    const std::size_t end = outcome.verdict == Verdict::kWA ? suspect + 1 : lot.size();
    for (std::size_t i = suspect; i < end; ++i) {
      if (auto failure = run_lot(lot.subspan(i, 1), first_test + i, is_moot)) return failure;
    }
    if (outcome.verdict == Verdict::kTLE) {
      count(lot.first(suspect), first_test, 0);
      return std::nullopt;
    }
    for (const std::size_t first : {suspect - std::min<std::size_t>(suspect, 1), std::size_t{0}}) {
      const auto run_up = lot.subspan(first, suspect + 1 - first);
      if (const Outcome again = solver_.run(run_up, is_moot); again.verdict == outcome.verdict) {
        return Failure{first_test + suspect, {run_up.begin(), run_up.end()}, again};
      }
    }
    return Failure{first_test + lot.size() - 1, {lot.begin(), lot.end()}, outcome};
  }

  void count(std::span<const Puzzle> lot, std::uint64_t first_test, double seconds) {
    plan_.on_progress(lot.size());
    const std::scoped_lock lock(mutex_);
    result_.tests_run += lot.size();
    for (const Puzzle& puzzle : lot) {
      if (seen_.insert(puzzle).second) ++passed_.answers[solve(puzzle)];
    }
    if (!lot.empty() &&
        (passed_.slowest_test == 0 || seconds / static_cast<double>(lot.size()) > passed_.slowest_seconds)) {
      passed_.slowest_seconds = seconds / static_cast<double>(lot.size());
      passed_.slowest_test = first_test;
    }
  }

  const Solver& solver_;
  const CheckPlan& plan_;
  int threads_;
  SolverResult& result_;
  std::size_t lot_size_;

  std::mutex mutex_;
  std::map<std::uint64_t, Failure> failures_;  // by how many of this shard's tests it takes to reach them
  std::set<Puzzle> seen_;
  Passed passed_;
};

}  // namespace

std::optional<Failure> run_tests(const Solver& solver, const CheckPlan& plan, int threads,
                                 SolverResult& result) {
  return TestRun(solver, plan, threads, result).run();
}

}  // namespace platemaze::internal
