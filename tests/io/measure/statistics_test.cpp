#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "engine/core/random.h"
#include "io/measure/bench/bench_report.h"
#include "io/measure/scale/scale_report.h"

namespace platemaze::internal {
namespace {

double jittered(Random& random, double seconds, double noise) {
  const double bell = (random.below(1000) + random.below(1000) + random.below(1000) - 1498.5) / 500;
  return seconds * std::exp(noise * bell);
}

// Times around a median of `seconds`, of which one in ten is much slower, as on a shared machine.
std::vector<double> noisy_times(Random& random, std::size_t count, double seconds, double noise) {
  std::vector<double> times(count);
  for (double& time : times)
    time = jittered(random, seconds, noise) * (random.one_in(10) ? 1 + random.below(100) / 100.0 : 1);
  return times;
}

TEST(Statistics, IntervalsHoldTheTruthAsOftenAsTheyClaim) {
  constexpr int kTrials = 2000;
  Random random(1);
  for (const std::size_t count : {6, 9, 30}) {
    for (const auto ratio_of : {paired_ratio, unpaired_ratio}) {
      int held = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        const std::vector<double> slower = noisy_times(random, count, 1.3, 0.1);
        held += ratio_of(slower, noisy_times(random, count, 1, 0.1), 1).interval.contains(1.3) ? 1 : 0;
      }
      EXPECT_THAT(held, testing::AllOf(testing::Ge(0.935 * kTrials), testing::Le(0.995 * kTrials))) << count;
    }
  }
}

TEST(Statistics, IntervalsHoldWhenTheBaselineIsFiveTimesNoisier) {
  constexpr int kTrials = 2000;
  Random random(4);
  const auto times = [&](std::size_t count, double seconds, double noise) {
    std::vector<double> samples(count);
    for (double& sample : samples) sample = jittered(random, seconds, noise);
    return samples;
  };
  for (const std::size_t count : {8, 16, 48}) {
    int held = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const std::vector<double> baseline = times(8, 1, 0.1);
      held += unpaired_ratio(times(count, 1.3, 0.02), baseline).interval.contains(1.3) ? 1 : 0;
    }
    EXPECT_GE(held, 0.94 * kTrials) << count;
  }
}

TEST(Statistics, PairsCancelDrift) {
  const std::vector<double> first = {1, 2, 4, 8, 4, 2, 1, 3};
  const std::vector<double> second = {2, 4, 8, 16, 8, 4, 2, 6};
  const Estimate ratio = paired_ratio(second, first);
  EXPECT_NEAR(ratio.interval.low, 2, 1e-9);
  EXPECT_NEAR(ratio.interval.high, 2, 1e-9);
}

// How a thousand gates end, at a limit of 10%, for a solver that truly takes `ratio` times as long on each of
// the workloads. The worst of them decides.
std::map<Gate, int> gates_for(double ratio, std::size_t workloads) {
  const GateRule rule = {10, workloads};
  Random random(3);
  std::map<Gate, int> gates;
  for (int trial = 0; trial < 1000; ++trial) {
    Gate worst = Gate::kPassed;
    for (std::size_t workload = 0; workload < workloads; ++workload) {
      const std::vector<double> before = noisy_times(random, 48, 1, 0.1);
      const std::vector<double> after = noisy_times(random, 48, ratio, 0.1);
      Gate gate = Gate::kInconclusive;
      for (std::optional<std::size_t> rounds = 8; rounds && gate == Gate::kInconclusive;
           rounds = rule.next_look(*rounds, 8)) {
        const Estimate measured =
            paired_ratio(std::span(after).first(*rounds), std::span(before).first(*rounds), rule.intervals());
        gate = rule.judge(measured.interval, *rounds);
      }
      worst = std::max(worst, gate);
    }
    ++gates[worst];
  }
  return gates;
}

TEST(Gate, SeldomErrsAndSaysWhenItCannotTell) {
  EXPECT_LE(gates_for(1, 1)[Gate::kFailed], 2);
  EXPECT_GE(gates_for(1.3, 1)[Gate::kFailed], 970);
  // Just on the limit, it is settled only if some look's interval misses the truth.
  EXPECT_GE(gates_for(1.1, 1)[Gate::kInconclusive], 950);
  EXPECT_LE(gates_for(1.1, 5)[Gate::kFailed], 25);
}

TEST(Gate, NeedsEnoughRoundsAndLooksAtMostFourTimes) {
  for (const GateRule rule : {GateRule{10, 1}, GateRule{10, 5}, GateRule{10, 17}}) {
    for (std::size_t first = 1; first < 100; ++first) {
      int looks = 0;
      for (std::optional rounds = first; rounds; rounds = rule.next_look(*rounds, first))
        looks += *rounds >= rule.fewest_rounds() ? 1 : 0;
      EXPECT_LE(looks, 4) << first;
    }
    EXPECT_EQ(rule.judge({1, 1}, 15), Gate::kInconclusive);
    EXPECT_EQ(rule.judge({1, 1}, 16), Gate::kPassed);
  }
  EXPECT_EQ((GateRule{10, 1}.judge({2, 3}, 7)), Gate::kInconclusive);
  EXPECT_EQ((GateRule{10, 1}.judge({2, 3}, 8)), Gate::kFailed);
  EXPECT_EQ((GateRule{10, 5}.judge({2, 3}, 9)), Gate::kInconclusive);
}

// Every `period`-th of 48 rounds takes so many times as long.
ExitStatus gate_with_slow_rounds(std::size_t period, double factor) {
  constexpr std::size_t kRounds = 48;
  Comparison workload = {.rule = GateRule{10}, .reference = std::vector(kRounds, 1.0)};
  workload.solvers.assign(2, {.samples = workload.reference});
  for (std::size_t round = 0; round < kRounds; round += period) workload.solvers[1].samples[round] *= factor;
  return BenchReport{.workloads = {workload}}.exit_status();
}

TEST(Gate, FailsASolverThatIsSlowOnlyNowAndThen) {
  for (const std::size_t period : {2, 3, 5, 10, 20})
    EXPECT_EQ(gate_with_slow_rounds(period, 10), kWrongAnswer) << period;
  EXPECT_EQ(gate_with_slow_rounds(48, 10), kSuccess) << "one hiccup is the machine's";
  EXPECT_EQ(gate_with_slow_rounds(3, 1.15), kSuccess);
}

// On a machine whose two cores each run at `core_speed` when both are busy.
ScaleSeries series_with(double speedup, double core_speed, double seconds = 1, double noise = 0.005,
                        double cpu_share = 1) {
  Random random(2);
  ScaleSeries series = {
      .rows = {{.threads = 1}, {.threads = 2, .copy_count = 2, .handout_seconds = 0.02 * seconds}},
      .serial_share = 0.02};
  for (int round = 0; round < 15; ++round) {
    const auto timing = [&](double time) {
      time = jittered(random, time, noise);
      return Timing{time, time * cpu_share};
    };
    series.rows[0].copies.push_back(series.rows[0].runs.emplace_back(timing(seconds)));
    series.rows[1].runs.push_back(timing(seconds / speedup));
    series.rows[1].copies.push_back(timing(seconds / core_speed));
  }
  summarise(series.rows, {.usable_cores = 2});
  return series;
}

TEST(Scaling, IsMeasuredAgainstTheCeiling) {
  const ScaleRow row = series_with(1.53, 0.85).rows[1];
  EXPECT_NEAR(row.speedup.value, 1.53, 0.02);
  EXPECT_NEAR(row.ceiling.value, 1.7, 0.02);
  EXPECT_NEAR(row.of_ceiling.value, 0.9, 0.01);
  EXPECT_TRUE(row.speedup.interval.contains(1.53));
}

// The ratio of the medians is 2, and the ratios within the rounds are 1, 2 and 16.
TEST(Scaling, TakesItsSpeedUpFromTheRatiosWithinRounds) {
  const std::vector<Timing> alone = {{1, 1}, {2, 2}, {16, 16}};
  const std::vector<Timing> shared(3, {1, 1});
  std::vector<ScaleRow> rows = {{.runs = alone, .copies = alone},
                                {.threads = 2, .runs = shared, .copies = alone}};
  summarise(rows, {.usable_cores = 2});
  EXPECT_NEAR(rows[1].speedup.value, std::sqrt(8), 1e-9);
  EXPECT_NEAR(rows[1].speedup.interval.low, 1, 1e-9);
  EXPECT_NEAR(rows[1].speedup.interval.high, 16, 1e-9);
}

TEST(Scaling, WarnsOfEachReasonForDoubt) {
  using testing::ElementsAre;
  using testing::StartsWith;
  EXPECT_EQ(series_with(1.9, 1).rows[1].warnings.size(), 0);
  EXPECT_THAT(series_with(1.9, 1, 0.01).rows[1].warnings, ElementsAre(StartsWith("too short")));
  EXPECT_THAT(series_with(1.9, 1, 1, 0.4).rows[1].warnings, ElementsAre(StartsWith("too noisy")));
  EXPECT_THAT(series_with(1.9, 1, 1, 0.005, 0.5).rows[1].warnings,
              ElementsAre(StartsWith("probably waiting, or sharing its cores")));
}

ScaleRow four_threads_with(Timing alone, Timing shared, int size = 1, int cores = 4) {
  std::vector<ScaleRow> rows = {{.runs = {alone}, .copies = {alone}},
                                {.threads = 4, .size = size, .runs = {shared}, .copies = {alone}}};
  summarise(rows, {.usable_cores = cores});
  return rows[1];
}

TEST(Scaling, SplitsLostTimeIntoIdleCoresAndExtraWork) {
  const auto lost_in = [](const ScaleRow& row) { return std::array{row.lost->idle, row.lost->extra}; };
  const auto is = [](double idle, double extra) {
    return testing::Pointwise(testing::DoubleNear(1e-9), {idle, extra});
  };
  EXPECT_THAT(lost_in(four_threads_with({8, 8}, {4, 8})), is(0.5, 0));
  EXPECT_THAT(lost_in(four_threads_with({8, 8}, {4, 16})), is(0, 0.5));
  EXPECT_THAT(lost_in(four_threads_with({8, 8}, {4, 10})), is(0.375, 0.125));
  EXPECT_THAT(lost_in(four_threads_with({8, 4}, {2, 4})), is(0, 0)) << "one thread waits as much";
  EXPECT_THAT(lost_in(four_threads_with({8, 8}, {10, 32}, 4)), is(0.2, 0)) << "weak scaling";
}

TEST(Scaling, GivesTheSerialFractionOfAmdahlsLaw) {
  EXPECT_NEAR(*four_threads_with({10, 10}, {2 + 8.0 / 4, 10}).karp_flatt(), 0.2, 1e-9);
  EXPECT_EQ(four_threads_with({8, 8}, {10, 32}, 4).karp_flatt(), std::nullopt);
}

TEST(Scaling, ClaimsNoCauseThatTheTimesCannotShow) {
  const ScaleRow ignoring = four_threads_with({2, 8}, {2, 8});
  EXPECT_FALSE(ignoring.lost || ignoring.karp_flatt());
  EXPECT_THAT(ignoring.warnings, testing::Contains(testing::HasSubstr("seems to ignore the thread count")));
  const ScaleRow oversubscribed = four_threads_with({8, 8}, {4, 8}, 1, 2);
  EXPECT_FALSE(oversubscribed.lost || oversubscribed.karp_flatt());
}

TEST(Scaling, IsProjectedOnlyByAModelThatFits) {
  const auto projections = std::get<std::vector<Projection>>(project(series_with(1.89, 1)));
  EXPECT_EQ(projections.at(1).cores, 8);
  EXPECT_NEAR(projections[1].speedup, 1 / (0.02 + 0.98 / 8 + 0.08), 0.02);
  EXPECT_THAT(std::get<std::string>(project(series_with(1.6, 1))), testing::HasSubstr("was measured"));
  EXPECT_THAT(std::get<std::string>(project(series_with(1.89, 1, 0.01))),
              testing::HasSubstr("not reliable enough"));
}

}  // namespace
}  // namespace platemaze::internal
