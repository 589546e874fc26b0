#include "io/cli/test_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "io/base/os/terminal/terminal.h"
#include "io/check/testing/saved_cases.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {

TestOptions::TestOptions(CommandLine& line) {
  add_workload_option(
      line, [this](const Workload& workload) { (workload.suite ? suite_ : hunted_) = &workload; },
      "The test suite: quick (200 puzzles, the default) or full (2,400). Any other workload of `generate` "
      "limits the hunt to such puzzles");
  line.puzzles.repeatable(
      "--tests", "FILE", [this](const std::string& path) { paths_.push_back(path); },
      "Test with this file or folder instead. A batch solver gets each file whole, in one process");
  line.diagnosis.text("--replay", "STREAM", replay_,
                      "Repeat a batch solver's failure. Copy the command from the report's `replay` line");
  line.puzzles.number("--hunt", "SECONDS", seconds_, 0.0, 1e7,
                      "After the tests, hunt: try new puzzles for this long (default: 3 with --batch. It is "
                      "0 without that, or with --tests, --shard or --all-tests)");
  line.puzzles.count("-n,--count", "N", count_, 1, UINT64_MAX, "Hunt with at most this many puzzles");
  add_density_option(line, density_);
  add_seed_option(line, seed_);
  line.puzzles.text("--save", "DIR", save_folder_,
                    "Keep counterexamples in this folder, and try them first next time");
}

std::optional<Recipe> TestOptions::only() const {
  if (hunted_ == nullptr && !density_) return std::nullopt;
  Recipe recipe = {.density = density_};
  if (hunted_ != nullptr) take_workload(*hunted_, recipe);
  return recipe;
}

void TestOptions::plan(const SolverOptions& solving, const ReportFiles& files, TestPlan& plan,
                       Report& report) const {
  if (suite_ != nullptr && !paths_.empty()) throw BadUsage("give --workload or --tests, not both");
  plan.batch_size = solving.batch_size();
  // No suite can show the bugs of a cache. But shards and scores must not depend on luck.
  constexpr double kUsualHunt = 3;
  const bool hunts_unasked = solving.batching() != Batching::kOff && paths_.empty() && replay_.empty() &&
                             plan.shard.count == 1 && !plan.all_tests && !count_;
  report.hunt_seconds = seconds_.value_or(hunts_unasked ? kUsualHunt : 0);
  plan.hunt = {.seconds = count_ && !seconds_ ? HUGE_VAL : report.hunt_seconds,
               .count = count_.value_or(UINT64_MAX),
               .only = only(),
               .feeds_streams = solving.batching() != Batching::kOff && !solving.given_batch_size()};
  if (plan.hunt.only && plan.hunt.seconds == 0 && replay_.empty())
    throw BadUsage(fmt::format("`{}` chooses the puzzles of a hunt, so give --hunt SECONDS or --count N too",
                               shell_quoted(only_arguments())));
  report.seed = plan.hunt.seconds > 0 ? seed_or_new(seed_, plan.shard) : seed_;
  plan.hunt.seed = report.seed.value_or(0);

  if (replay_.empty()) {
    gather_tests(solving, files, plan);
  } else if (suite_ != nullptr || !paths_.empty() || plan.shard.count > 1 ||
             solving.batching() == Batching::kOff) {
    throw BadUsage(
        "--replay needs --batch or --batch-count, and cannot be used with other tests or with --shard");
  } else {
    try {
      plan.streams = {TestStream::from_words(comma_separated(replay_), only())};
    } catch (const std::invalid_argument& error) {
      throw BadUsage(fmt::format("--replay: {}", error.what()));
    }
  }
  report.tests_hash = hash_of(plan.puzzles);
  report.test_count = plan.puzzles.size();
  report.hunt_count = count_;
  if (plan.hunt.only) report.hunt_only = shell_quoted(only_arguments());
}

// A saved case is run just as it failed. Its puzzles are also tests, unless they are a long stream's, or
// `keeps_apart` says that the tests must stay as they are.
void TestOptions::add_saved_cases(Batching batching, bool keeps_apart, TestPlan& plan) const {
  constexpr std::uint64_t kMostAsTests = 1000;
  for (const TestStream& stream : load_saved_cases(save_folder_)) {
    const bool is_short = stream.size() <= kMostAsTests;
    if (is_short && !keeps_apart) std::ranges::copy(stream.puzzles(), std::back_inserter(plan.puzzles));
    if (stream.size() == 1 || batching != Batching::kOff) {
      if (keeps_apart || stream.size() > 1 || stream.runs > 1 || stream.delivery != Delivery::kFile)
        plan.streams.push_back(stream);
    } else if (!is_short) {
      tell_user(fmt::format("skipping a saved case of {} puzzles, which needs --batch", stream.size()));
    } else if (keeps_apart) {
      for (const Puzzle& puzzle : stream.puzzles()) plan.streams.push_back(TestStream({puzzle}));
    }
  }
}

void TestOptions::gather_tests(const SolverOptions& solving, const ReportFiles& files, TestPlan& plan) const {
  // A batch solver's failure may depend on every repeat and place in the user's own stream.
  const bool are_streams = solving.batching() != Batching::kOff && !paths_.empty();
  // Shards must agree on the tests, and the folder changes as they run.
  const bool is_first = plan.shard.number == 1;
  if (!save_folder_.empty()) {
    check_folder_name("--save", save_folder_);
    make_folder(save_folder_);
    files.refuse_overwrite(tests_in_folder(save_folder_).tests);
    if (is_first) add_saved_cases(solving.batching(), are_streams || plan.shard.count > 1, plan);
  }
  if (paths_.empty())
    std::ranges::copy(puzzles_of(suite_ != nullptr ? *suite_->suite : Suite::kQuick),
                      std::back_inserter(plan.puzzles));
  const std::vector<Input> inputs = paths_.empty() ? std::vector<Input>() : list_inputs(paths_);
  files.refuse_overwrite(inputs);
  std::vector<std::size_t> lengths;
  for (const Input& input : inputs) {
    const std::size_t before = plan.puzzles.size();
    for (BatchReader reader({.inputs = {input}}); const Batch* const batch = reader.next();)
      std::ranges::copy(batch->puzzles, std::back_inserter(plan.puzzles));
    if (plan.puzzles.size() > before) lengths.push_back(plan.puzzles.size() - before);
  }
  if (!inputs.empty() && lengths.empty()) throw no_puzzles_error(inputs);
  if (!are_streams) {
    std::set<Puzzle> seen;
    std::erase_if(plan.puzzles, [&](const Puzzle& puzzle) { return !seen.insert(puzzle).second; });
  } else if (is_first && !solving.given_batch_size() &&
             (plan.puzzles.size() > plan.batch_size || lengths.size() > 1 || plan.shard.count > 1)) {
    plan.stream_lengths = lengths;
  }
}

Arguments TestOptions::test_arguments() const {
  Arguments arguments;
  if (suite_ != nullptr) arguments = {"--workload", std::string(suite_->name)};
  for (const std::string& path : paths_) arguments.insert(arguments.end(), {"--tests", path});
  if (!save_folder_.empty()) arguments.insert(arguments.end(), {"--save", save_folder_});
  return arguments;
}

Arguments TestOptions::only_arguments() const {
  // The fewest digits that mean the same.
  const auto share = [](Density density) {
    double scale = 1;
    while (density_of(std::round(density * scale / kFullDensity) / scale) != density) scale *= 10;
    return fmt::format("{:g}", std::round(density * scale / kFullDensity) / scale);
  };
  if (density_) return {"--density", share(density_->low) + ".." + share(density_->high)};
  return hunted_ != nullptr ? Arguments{"--workload", std::string(hunted_->name)} : Arguments();
}

}  // namespace platemaze::internal
