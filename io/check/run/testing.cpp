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

// A batch is what one process gets: one test, or with --batch a run of them. Batches are dealt to shards in
// turn, so that each shard meets the most revealing tests early and sees the same batches as the whole.
class TestRun {
 public:
  TestRun(const Judge& judge, const TestPlan& plan, std::uint64_t& tests_run)
      : judge_(judge),
        plan_(plan),
        tests_run_(tests_run),
        batch_size_(judge.batching == Batching::kOff ? 1 : kBatchSize) {}

  std::variant<Passed, FailedTest> run() {
    const std::span<const Puzzle> tests = plan_.puzzles;
    run_batchs(0, [&](std::uint64_t first) {
      const auto rest = tests.subspan(std::min<std::uint64_t>(first, tests.size()));
      const auto batch = rest.first(std::min(batch_size_, rest.size()));
      return std::vector(batch.begin(), batch.end());
    });
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(plan_.hunt_seconds);
    if (failures_.empty() && plan_.hunt_seconds > 0) {
      run_batchs(tests.size(), [&](std::uint64_t first) {
        std::vector<Puzzle> batch;
        while (batch.size() < batch_size_ && std::chrono::steady_clock::now() < deadline)
          batch.push_back(hunted_puzzle(plan_.seed, first + batch.size()));
        return batch;
      });
    }
    if (!failures_.empty()) return failures_.begin()->second;
    passed_.distinct = seen_.size();
    return passed_;
  }

 private:
  // Runs batches until one is empty or fails.
  void run_batchs(std::uint64_t tests_before,
                  const std::function<std::vector<Puzzle>(std::uint64_t first)>& batch_at) {
    const std::uint64_t run_before = tests_run_;
    find_first(UINT64_MAX, plan_.threads, [&](std::uint64_t turn, const IsCancelled& is_cancelled) {
      const std::uint64_t first = (turn * plan_.shard.count + plan_.shard.number - 1) * batch_size_;
      const std::vector<Puzzle> batch = batch_at(first);
      if (batch.empty()) return true;
      std::optional<FailedTest> failure = run_batch(batch, tests_before + first + 1, is_cancelled);
      if (!failure || is_cancelled()) return false;
      const std::scoped_lock lock(mutex_);
      failures_.emplace(run_before + turn * batch_size_ + failure->test - tests_before - first, *failure);
      return true;
    });
    if (!failures_.empty()) tests_run_ = failures_.begin()->first;
  }

  // Runs one batch. If that fails, finds the puzzle to blame: one that fails alone, or else the shortest
  // run-up that makes one fail.
  std::optional<FailedTest> run_batch(std::span<const Puzzle> batch, std::uint64_t first_test,
                                      const IsCancelled& is_cancelled) {
    const RunResult outcome = judge_.run(batch, is_cancelled);
    if (is_cancelled()) return std::nullopt;
    if (outcome.verdict == Verdict::kAC) {
      count(batch, first_test, outcome.seconds);
      return std::nullopt;
    }
    if (batch.size() == 1) return FailedTest{first_test, {batch[0]}, outcome};

    // A wrong token points at its puzzle. After any other failure, output may have been lost in a buffer.
    const std::size_t suspect = std::min(outcome.right, batch.size() - 1);
    const std::size_t end = outcome.verdict == Verdict::kWA ? suspect + 1 : batch.size();
    for (std::size_t i = suspect; i < end; ++i) {
      if (auto failure = run_batch(batch.subspan(i, 1), first_test + i, is_cancelled)) return failure;
    }
    if (outcome.verdict == Verdict::kTLE) {
      count(batch.first(suspect), first_test, 0);
      return std::nullopt;
    }
    for (const std::size_t first : {suspect - std::min<std::size_t>(suspect, 1), std::size_t{0}}) {
      const auto run_up = batch.subspan(first, suspect + 1 - first);
      if (const RunResult again = judge_.run(run_up, is_cancelled); again.verdict == outcome.verdict) {
        return FailedTest{first_test + suspect, {run_up.begin(), run_up.end()}, again};
      }
    }
    return FailedTest{first_test + batch.size() - 1, {batch.begin(), batch.end()}, outcome};
  }

  void count(std::span<const Puzzle> batch, std::uint64_t first_test, double seconds) {
    plan_.on_progress(batch.size());
    const std::scoped_lock lock(mutex_);
    tests_run_ += batch.size();
    for (const Puzzle& puzzle : batch) {
      if (seen_.insert(puzzle).second) ++passed_.answers[solve(puzzle)];
    }
    if (!batch.empty() && (passed_.slowest_test == 0 ||
                           seconds / static_cast<double>(batch.size()) > passed_.slowest_seconds)) {
      passed_.slowest_seconds = seconds / static_cast<double>(batch.size());
      passed_.slowest_test = first_test;
    }
  }

  const Judge& judge_;
  const TestPlan& plan_;
  std::uint64_t& tests_run_;
  std::size_t batch_size_;

  std::mutex mutex_;
  std::map<std::uint64_t, FailedTest> failures_;  // by how many of this shard's tests it takes to reach them
  std::set<Puzzle> seen_;
  Passed passed_;
};

}  // namespace

std::variant<Passed, FailedTest> run_tests(const Judge& judge, const TestPlan& plan,
                                           std::uint64_t& tests_run) {
  return TestRun(judge, plan, tests_run).run();
}

}  // namespace platemaze::internal
