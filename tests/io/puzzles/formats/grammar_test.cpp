#include "engine/generate/random.h"
#include "io/puzzles/formats/format.h"
#include "tests/io/puzzles/formats/reader_test.h"
#include "tests/support/mutation.h"

namespace platemaze::internal {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string three_lines() { return written({.row = "#####", .after_puzzle = "\n"}); }

TEST(Grammar, GivesTheRightPuzzlesOrAnError) {
  Random random(1);
  for (int trial = 0; trial < 15000; ++trial)
    ASSERT_EQ(try_mutation([&](int limit) { return random.below(limit); }), "") << trial;
}

TEST(Grammar, ReadsAnySpellingOfACell) {
  EXPECT_EQ(read_every_way(repeated("false TRUE -0.0 10e-1 False\n", 25)).puzzles.at(0),
            puzzle_of(repeated("01010", 25)));
}

TEST(Grammar, NeverReadsAComment) {
  expect_refusal(written({.row = "// # # # # #\n"}), 1, "no puzzles", 0);
  expect_three(written({}) + written({.row = "// # # # # #\n"}));
  expect_three("# " + digits_of(kOpenPuzzle) + "\n" + three_lines());
  expect_three("cells\n#" + digits_of(kOpenPuzzle) + "\n" + three_lines());
  expect_refusal(with_line(written({}), 30, "// 1 0 1 1 0\n"), 75, "ends after 24 rows", 2);
}

TEST(Grammar, RefusesRowsBehindAPrefix) {
  for (const std::string prefix : {" * ", "> ", "-- ", "% ", "7: "}) {
    for (const char* row : {"# # # # #\n", "#####\n"})
      expect_refusal(written({}) + written({.row = prefix + row}), 76, "comes before the cells", 3);
  }
}

TEST(Grammar, RefusesWhatCouldBeAPuzzle) {
  const std::string digits = digits_of(three()[0]);
  for (const std::string& lost : {repeated("1\n0\n0\n1\n1\n", 25),
                                  repeated("true,\n", 125),
                                  repeated("#.##.\n..#..\n", 12),
                                  repeated(". # # . #\n", 25),
                                  repeated("X O X X O\n", 25),
                                  repeated("\u25a0\u25a1\u25a0\u25a0\u25a1\n", 25),
                                  repeated("wall open wall wall open\n", 25),
                                  repeated("Row: 1 0 1 1 0\n", 25),
                                  repeated("\uff11 \uff10 \uff11 \uff10 \uff10\n", 25),
                                  repeated("1,0;0,0;1,0;1,0;0,0;", 25) + "\n",
                                  repeated("a[i] = {1, 0, 1, 1, 0};\n", 25),
                                  repeated(".#.#.", 25) + "\n",
                                  repeated(repeated(".#.#. ", 5) + "\n", 5),
                                  std::string("...\n"),
                                  std::string("1.01111E+124\n"),
                                  std::string("7,1.01E+122,22\n"),
                                  repeated("\"0 1 1 0 0\\n\" +\n", 25),
                                  digits + " # first" + digits + "\n",
                                  "f(); // " + digits + "\n",
                                  "Case #1: " + digits + "\n",
                                  std::string("\x01\x02\x03\n")}) {
    for (const std::string& text :
         {written({}) + lost + written({}), "Title\n" + lost + written({}), written({}) + lost}) {
      EXPECT_TRUE(read_in_pieces(text, 100).fatal) << text;
    }
  }
  expect_refusal(written({.row = "# # # # #   ", .after_plate = "\n"}), 1, "side by side", 0);
  const std::string unspaced = written({.row = "##### ", .after_plate = "\n"});
  expect_refusal("Plate 1 Plate 2 Plate 3 Plate 4 Plate 5\n" + unspaced, 1, "side by side", 0);
  EXPECT_TRUE(read_every_way("P1 P2 P3 P4 P5\n" + unspaced).fatal);
  expect_refusal(R"({"puzzles": [")" + digits + R"("], "more": [")" + digits + "\"]}", 1, "hold a puzzle too",
                 0);
}

TEST(Grammar, TellsACutLineFromAClaim) {
  for (std::size_t size = 1; size < kCubeCells; ++size) {
    for (const char* end : {"", "\n"})
      EXPECT_TRUE(read_in_pieces(three_lines() + std::string(size, '1') + end, 100).fatal) << size;
  }
  expect_refusal("1011\n", 1, "no puzzles found", 0);
  expect_refusal(written({}) + "1", 76, "end within a row", 3);
  EXPECT_THAT(read_every_way(written({}) + "Got:\n0\n", {.with_claims = true}).claims, testing::Contains(0));
}

TEST(Grammar, TakesNoTitleAfterAPuzzleThatIsOneLine) {
  for (const int line : {2, 3, 6})
    expect_refusal(with_line(repeated(three_lines(), 2), line, "oops\n"), line, "may have replaced one",
                   line - 1);
  expect_three("A set\nof three\n" + three_lines() + "# the end\n");
}

TEST(Grammar, CountsOrRefusesWhatItPassesOver) {
  const std::string text = "\n3\n" + written({.after_puzzle = "22\n# a\n// 1 0 1 1 0\n\nb\n"});
  EXPECT_EQ(read_every_way(text).passed_over, (PassedOver{9, 29}));
  EXPECT_EQ(read_every_way(text, {.strict = true}).fatal.value().line, 29);
  EXPECT_FALSE(read_every_way("cells,answer\n" + written({.row = "#####", .after_puzzle = ",22\n\n"}),
                              {.strict = true})
                   .fatal);
}

TEST(Grammar, NeverCountsAWrappedJsonLineTwice) {
  std::string line;
  kJsonlFormat.append(line, three()[0], 22);
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    std::string text = line + line + line;
    const Reading reading =
        read_in_pieces(text.insert(line.size() + at, "\n"), 1 << 16, {.keep_going = true});
    EXPECT_TRUE(reading.fatal || reading.puzzles.size() == 3) << text;
  }
}

}  // namespace
}  // namespace platemaze::internal
