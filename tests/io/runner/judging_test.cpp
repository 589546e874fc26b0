#include "io/runner/judging.h"

#include <gmock/gmock.h>

#include <csignal>

#include "io/base/text/errors.h"

namespace platemaze::internal {
namespace {

RunResult judged(const ProcessResult& ended, const std::vector<Answer>& expected = {22}) {
  return judge_run(ended, expected, {2, 512});
}

TEST(Judging, ComparesTokens) {
  for (const char* right : {"22", " 22\r\n\n"}) EXPECT_EQ(judged({.output = right}).verdict, Verdict::kAC);
  for (const char* wrong : {"", "022", "22.0", "22 22", "2 2", "+22"})
    EXPECT_EQ(judged({.output = wrong}).verdict, Verdict::kWA) << wrong;
  EXPECT_EQ(judged({.output = "22 -1 12 14"}, {22, -1, 14, 14}).right, 2);
}

TEST(Judging, GivesTheFirstVerdictThatApplies) {
  ProcessResult ended = {.exit_status = 1, .output = "22"};
  EXPECT_EQ(judged(ended).verdict, Verdict::kRE);
  ended.errors = "java.lang.OutOfMemoryError";
  EXPECT_EQ(judged(ended).verdict, Verdict::kMLE);
  ended.cpu_seconds = 2.01;
  EXPECT_EQ(judged(ended).verdict, Verdict::kTLE);
  EXPECT_EQ(judged({.stop = Stop::kAsleep, .output = "22"}).verdict, Verdict::kTLE);
  EXPECT_EQ(judged({.stop = Stop::kOutput, .signal = SIGKILL}).verdict, Verdict::kOLE);
  EXPECT_EQ(judged({.cpu_seconds = 2, .output = "22", .errors = "MemoryError"}).verdict, Verdict::kAC);
}

// The verdict on a solver whose runs end in one way beside other programs, and in another when alone.
Verdict verdict_with_retries(const ProcessResult& beside_others, const ProcessResult& alone) {
  const auto attempt = [&](const ProcessOptions& process) {
    return process.runs_alone ? alone : beside_others;
  };
  const auto judge = [](const ProcessResult& ended) { return judged(ended); };
  return judge_with_retries("solver", {.limits = {2, 512}}, attempt, judge).verdict;
}

TEST(Judging, RetriesOnlyARunThatTheMachineMayHaveDisturbed) {
  const ProcessResult right = {.cpu_seconds = 1.9, .output = "22"};
  const ProcessResult just_over = {.cpu_seconds = 2.1, .output = "22"};
  const ProcessResult starved = {.stop = Stop::kStarved};
  EXPECT_EQ(verdict_with_retries(just_over, right), Verdict::kAC);
  EXPECT_EQ(verdict_with_retries(just_over, just_over), Verdict::kTLE);
  EXPECT_EQ(verdict_with_retries({.stop = Stop::kCpuTime, .cpu_seconds = 2.6}, right), Verdict::kTLE);
  EXPECT_EQ(verdict_with_retries({.output = "7"}, right), Verdict::kWA);
  EXPECT_EQ(verdict_with_retries(starved, right), Verdict::kAC);
  EXPECT_THROW(verdict_with_retries(starved, starved), SystemError);
}

TEST(Judging, ShowsWhatCannotBeSeen) {
  const RunResult marked = judged({.output = "\xef\xbb\xbf"
                                             "22\n"});
  EXPECT_EQ(marked.verdict, Verdict::kWA);
  EXPECT_THAT(marked.output, testing::AllOf(testing::StartsWith("\\"), testing::EndsWith("22")));
  EXPECT_TRUE(judged({.output = "best=22"}).buried);
  EXPECT_FALSE(judged({.output = "best=122"}).buried);
}

TEST(Judging, SumsUpALinkErrorByTheMissingName) {
  EXPECT_THAT(NotCompiled::from_message(
                  "/usr/bin/ld: a.o: in function `main':\nmain.c:(.text+0x1): undefined reference to `bfs'\n"
                  "collect2: error: ld returned 1 exit status")
                  .summary,
              testing::HasSubstr("bfs"));
}

}  // namespace
}  // namespace platemaze::internal
