#include <gmock/gmock.h>

#include <thread>

#include "engine/mistakes/shrink.h"
#include "engine/parallel/find_first.h"
#include "engine/search/solve.h"
#include "io/check/submit/command_text.h"
#include "io/check/submit/outline.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

TEST(FindFirst, IsTheLowestEvenIfItFinishesLast) {
  const auto attempt = [](std::uint64_t index, const IsCancelled& /*is_cancelled*/) {
    if (index == 5) std::this_thread::sleep_for(std::chrono::milliseconds(30));
    return index >= 5;
  };
  EXPECT_EQ(find_first(100, 4, attempt), 5);
  EXPECT_EQ(find_first(5, 4, attempt), std::nullopt);
}

TEST(Shrink, EndsMinimalOrSaysThatItDidNot) {
  // Not monotone: closing a cell can mend or cause the failure.
  const auto fails = [](const Puzzle& puzzle) {
    return solve(puzzle) == 16 && std::popcount(puzzle.plates[2]) >= 6;
  };
  std::uint64_t runs = 0;
  const FirstFailing first_failing = [&](std::span<const Puzzle> candidates) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      ++runs;
      if (fails(candidates[i])) return i;
    }
    return std::nullopt;
  };
  const Puzzle crowded = corpus("crowded")[1].puzzle;
  const std::uint64_t needed = shrink(crowded, 1000, first_failing).runs;
  for (std::uint64_t budget = 0; budget <= needed; ++budget) {
    runs = 0;
    const Shrunk shrunk = shrink(crowded, budget, first_failing);
    ASSERT_TRUE(fails(shrunk.puzzle));
    ASSERT_EQ(shrunk.runs, runs);
    ASSERT_LE(runs, budget);
    ASSERT_EQ(shrunk.minimal, budget == needed);
    for (int cell = 0; shrunk.minimal && cell < kCubeCells; ++cell) {
      Puzzle smaller = shrunk.puzzle;
      smaller.toggle(cell);
      EXPECT_FALSE(shrunk.puzzle.is_open(cell) && fails(smaller));
    }
  }
}

TEST(Java, FindsTheFileNameAndTheMainClass) {
  const JavaNames plain = java_names_in(
      R"(class Point { char c = '{'; String s = "\"void main"; } class 미로 { static void main(String[] a) {} })");
  EXPECT_EQ(plain.file + ' ' + plain.main_class, "Main.java 미로");
  const JavaNames nested = java_names_in(
      "package a.b; // class X\npublic final class Outer { static class In { void main() {} } }");
  EXPECT_EQ(nested.file + ' ' + nested.main_class, "Outer.java a.b.Outer$In");
}

TEST(CommandText, KeepsEachNameOneArgument) {
  EXPECT_THAT(filled_in(split_command("cc '-D A' {sources} -I{folder} {x}"),
                        {{"sources", {"a b", "{folder}"}}, {"folder", {"$(c)"}}}),
              testing::ElementsAre("cc", "-D A", "a b", "{folder}", "-I$(c)", "{x}"));
  EXPECT_EQ(shell_quoted({"a", "it's", "", "\n"}), R"(a 'it'\''s' '' $'\x0a')");
}

}  // namespace
}  // namespace platemaze::internal
