#include <gmock/gmock.h>
#include <platemaze/platemaze.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "tests/support/data.h"
#include "tests/support/sandbox.h"

namespace platemaze {
namespace {

std::string data_file(const std::string& name) {
  return internal::contents_of(internal::source_path("tests/data/" + name));
}

TEST(Api, SolvesFromManyThreadsAtOnce) {
  const std::vector<Puzzle> puzzles = parse(data_file("corpus/random.txt"));
  const std::vector<int> expected = internal::answers_in(internal::corpus("random"));
  std::vector<std::jthread> callers(6);
  for (int threads = 0; std::jthread & caller : callers) {
    caller = std::jthread([&, threads = threads++] {
      EXPECT_EQ(solve(puzzles, threads), expected);
      EXPECT_EQ(solve(puzzles[threads]), expected[threads]);
    });
  }
  EXPECT_THAT(solve(std::span<const Puzzle>()), testing::IsEmpty());
}

TEST(Api, Explains) {
  const std::vector<Puzzle> puzzles = parse(data_file("inputs/ordinary/nested.json"));
  EXPECT_EQ(puzzles.at(0).plates[0] & 0x3FF, 0b01010'01101);
  EXPECT_EQ(witness(puzzles[0]).value().path.size(), 23);
  EXPECT_FALSE(witness(puzzles.at(1)));
  EXPECT_EQ(census(puzzles[0]), (std::map<int, int>{{kNoPath, 122860}, {22, 18}, {24, 2}}));
  EXPECT_THAT([] { parse(data_file("inputs/damaged/short-row.txt")); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("input:32: puzzle 2")));
}

TEST(Api, GeneratesWhatTheCommandDoes) {
  const std::vector<std::pair<std::string, Recipe>> same = {
      {"", {.seed = 4}},
      {"--answer 30", {.seed = 4, .answer = {{30, 30}}}},
      {"--answer 14 --workload random", {.family = "random", .seed = 4, .answer = {{14, 14}}}},
      {"--answer 14 --density 0.3", {.seed = 4, .density = {0.3, 0.3}, .answer = {{14, 14}}}}};
  for (const auto& [options, recipe] : same) {
    EXPECT_EQ(generate(recipe, 2),
              parse(internal::Sandbox().run("platemaze generate --seed 4 --count 3 " + options).out).at(2))
        << options;
  }
  EXPECT_EQ(solve(generate({.family = "descents", .answer = {{30, 30}}}, 0)), 30);
  EXPECT_THROW(generate({.family = "easy"}, 0), std::invalid_argument);
  EXPECT_THROW(generate({.density = {0.5, 2}}, 0), std::invalid_argument);
}

// Each trial is a process that has not used the library yet, and forks while another thread first does.
TEST(Api, SolvesInAChildForkedDuringFirstUse) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's allocator does not survive a fork beside other threads";
#endif
  const auto works_in_child = [](const auto& work) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(work() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
  };
  const auto use = [] { return solve(parse(std::string(125, '1'))) == std::vector{12}; };
  for (int i = 0; i < 300; ++i) {
    ASSERT_TRUE(works_in_child([&] {
      const std::jthread other(use);
      std::this_thread::sleep_for(std::chrono::microseconds(i));
      return works_in_child(use);
    })) << "trial "
        << i;
  }
}

// Another thread keeps oneTBB busy, so that some children are made while its locks are held.
TEST(Api, SolvesInForkedChildren) {
  const std::vector<Puzzle> puzzles = parse(data_file("corpus/random.txt"));
  const std::vector<int> expected = internal::answers_in(internal::corpus("random"));
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's allocator does not survive a fork beside other threads";
#endif
  const std::jthread other([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) solve(puzzles);
  });
  for (int i = 0; i < 300; ++i) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(solve(puzzles) == expected ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    ASSERT_EQ(status, 0) << "child " << i;
  }
}

}  // namespace
}  // namespace platemaze
