#include "tests/support/accounting.h"
#include "engine/generate/random.h"
#include "io/formats/puzzle_text.h"
#include "tests/io/formats/reader_test.h"

namespace platemaze::internal {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string three_lines() { return written({.row = "#####", .after_puzzle = "\n"}); }

TEST(Accounting, GivesTheRightPuzzlesOrAnError) {
  Random random(1);
  for (int trial = 0; trial < 15000; ++trial)
    ASSERT_EQ(try_accounting([&](int limit) { return random.below(limit); }), "") << trial;
}

TEST(Accounting, ReadsOtherSpellingsAndPrefixes) {
  for (const std::string prefix : {" * ", "> ", "> > ", "// ", "/// ", "-- ", "% "}) {
    expect_three(written({.row = prefix + "# # # # #\n", .after_plate = prefix + "\n"}));
    const Reading reading = read_every_way(written({.row = prefix + "#####\n",
                                                    .before_puzzle = prefix + "Input\n",
                                                    .after_puzzle = prefix + "22\n"}),
                                           {.with_claims = true});
    EXPECT_THAT(reading.claims, testing::ElementsAre(22, 22, 22)) << prefix;
  }
  expect_three("/* " + written({}) + "*/\n");
  EXPECT_EQ(read_every_way(repeated("# false TRUE \uff10 \uff11 False\n", 25)).puzzles.at(0),
            puzzle_of(repeated("01010", 25)));
  expect_refusal(written({}) + written({.row = "// # # # # #\n"}), 76,
                 "some puzzles are behind a comment mark", 3);
  expect_refusal(with_line(written({}), 30, "// 1 0 1 1 0\n"), 30, "some rows", 1);
  expect_refusal(with_line(written({.row = "// # # # # #\n"}), 26, "// 1 0 1\n"), 26, "3 cells", 1);
}

TEST(Accounting, RefusesWhatCouldBeAPuzzle) {
  const std::string digits = digits_of(three()[0]);
  for (const std::string& lost : {repeated("1\n0\n0\n1\n1\n", 25),
                                  repeated("true,\n", 125),
                                  repeated("#.##.\n", 25),
                                  repeated("X O X X O\n", 25),
                                  repeated("\u25a0\u25a1\u25a0\u25a0\u25a1\n", 25),
                                  repeated("wall open wall wall open\n", 25),
                                  repeated("Row: 10110\n", 25),
                                  repeated("a[i] = {1, 0, 1, 1, 0};\n", 25),
                                  repeated("#..#.", 25) + "\n",
                                  repeated(repeated("#..#. ", 5) + "\n", 5),
                                  std::string("...\n"),
                                  std::string("[98 puzzles omitted]\n"),
                                  std::string("1.01111E+124\n"),
                                  std::string("7,1.01E+122,22\n"),
                                  repeated("\"0 1 1 0 0\\n\" +\n", 25),
                                  repeated("// #..#.\n", 25),
                                  digits + " # first" + digits + "\n",
                                  "f(); // " + digits + "\n",
                                  "# was " + digits + "\n",
                                  std::string("\x01\x02\x03\n")}) {
    for (const std::string& text :
         {written({}) + lost + written({}), "Title\n" + lost + written({}), written({}) + lost}) {
      EXPECT_TRUE(read_in_pieces(text, 100).fatal) << text;
    }
  }
  expect_refusal(written({.row = "# # # # #   ", .after_plate = "\n"}), 1, "side by side", 0);
  expect_refusal("P1 P2 P3 P4 P5\n" + written({.row = "##### ", .after_plate = "\n"}), 2, "side by side", 0);
  expect_refusal(R"({"puzzles": [")" + digits + R"("], "more": [")" + digits + "\"]}", 1, "several members",
                 0);
}

TEST(Accounting, TellsACutLineFromAClaim) {
  for (std::size_t size = 1; size < kCubeCells; ++size) {
    for (const char* end : {"", "\n"})
      EXPECT_TRUE(read_in_pieces(three_lines() + std::string(size, '1') + end, 100).fatal) << size;
  }
  expect_refusal("1011\n", 1, "no puzzles found", 0);
  expect_refusal(written({}) + "1", 76, "start of a puzzle", 3);
  EXPECT_THAT(read_every_way(written({}) + "Got:\n0\n", {.with_claims = true}).claims, testing::Contains(0));
  expect_three(written({}) + "22\n-1\n14\n");
}

TEST(Accounting, TakesRegularityAsEvidence) {
  const std::string many = repeated(three_lines(), 2);
  expect_refusal(many + "oops\n" + many, 7, "may be a spoilt one", 6);
  expect_refusal(with_line(many + many, 2, "oops\n"), 2, "may be a spoilt one", 5);
  expect_refusal(many + "22\n" + many, 7, "may be a spoilt puzzle", 6);
  for (const std::string& text :
       {many + "# a remark\n" + many, "Set A\n" + many + "Set B\n" + many, "```\n" + many + many + "```\n",
        many + many + "\nThat is all.\n", "Some notes.\nMore notes.\n" + many + "oops\n" + many}) {
    EXPECT_FALSE(read_every_way(text).fatal) << text;
  }
}

TEST(Accounting, TakesNoLabelOrDistantNumberForAClaim) {
  for (const std::string& text : {written({}) + "int f() {\n  g();\n  if (x) {\n    -1\n  }\n}\n",
                                  written({.row = "// # # # # #\n"}) + "int main() {\n  f();\n}\n// 16985\n",
                                  written({.row = "% # # # # #\n", .before_puzzle = "#2\n"})}) {
    EXPECT_THAT(read_every_way(text, {.with_claims = true}).claims,
                testing::ElementsAre(Claim(), Claim(), Claim()))
        << text;
  }
}

TEST(Accounting, TellsCodeFromRows) {
  const std::string commented = written({.row = "#####", .before_puzzle = "// ", .after_puzzle = "\n"});
  EXPECT_FALSE(read_every_way(repeated(commented, 3) + "import sys\n").fatal);
  for (const std::string code :
       {"q.push({0, 0, 0, 0});\n", "dx = [1, -1, 0, 0, 0, 0]\n",
        "if (a[0][0][0] == 0 || a[4][4][4] == 0) {\n}\n",
        "int d[6][3] = {\n{0, 0, 1},\n{0, 1, 0}, {0, -1, 0},\n};\n",
        "int order[5] = {\n0, 0, 0, 0, 0\n};\nf();\n", "dz = [\n1,\n-1,\n0,\n0,\n]\nf()\n",
        "def f():\n  ...\n  return 0, 0, 0\nf()\n",
        "f();\n// 0 1 0 1\n// 1 0 1 1 0\n/*\n16985\nthe maze\n0 0 0\n*/\n", "dfs(0, 0, 0, 0, 0)\n"}) {
    expect_three(code + "/*\n" + written({}) + "*/\n" + code);
    expect_three(code + "\n" + written({.row = "// # # # # #\n"}));
    expect_three(code + "\"\"\"\n" + written({}) + "\"\"\"\n");
  }
  expect_refusal("f();\n" + with_line(written({}), 1, "1 0 1 1\n"), 2, "4 cells", 0);
  expect_refusal("f();\n" + with_line(written({}), 1, "a = [[1, 0, 1, 1, 0],\n"), 2, "other text on its line",
                 0);
}

TEST(Accounting, CountsOrRefusesWhatItPassesOver) {
  const std::string text = "\n3\n" + written({.after_puzzle = "22\n# a\n// 1 0 1 1 0\n\nb\n"});
  EXPECT_EQ(read_every_way(text).passed_over, (PassedOver{9, 29}));
  EXPECT_EQ(read_every_way(text, {.strict = true}).fatal.value().line, 29);
  EXPECT_FALSE(read_every_way("cells,answer\n" + written({.row = "#####", .after_puzzle = ",22\n\n"}),
                              {.strict = true})
                   .fatal);
}

TEST(Accounting, ReadsJsonAmongText) {
  std::string text = written({.row = "#,\n#,\n#,\n#,\n#,\n",
                              .before_puzzle = "```json\n{\n\"answer\": 22,\n\"plates\": [\n",
                              .after_puzzle = "]\n}\n```\n"});
  for (std::size_t at = 0; (at = text.find(",\n]")) != std::string::npos;) text.erase(at, 1);
  text = "```json\n{\n\"indent\": [1, 2]\n}\n```\n" + text;
  expect_three(text);
  EXPECT_THAT(read_every_way(text, {.with_claims = true}).claims, testing::ElementsAre(22, 22, 22));
  expect_refusal(with_line(text, 20, ""), 7, "124 cells", 0);
  expect_three(
      "Sets:\n[" +
      written({.row = "#####", .before_puzzle = "\"", .after_puzzle = "\","}).substr(0, 3 * 128 - 1) + "]\n");
}

TEST(Accounting, NeverCountsAWrappedJsonLineTwice) {
  std::string line;
  kJsonlFormat.append(line, three()[0], 22);
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    std::string text = line + line + line;
    const Reading reading = read_lines_at_once(text.insert(line.size() + at, "\n"), {}, {.keep_going = true});
    EXPECT_TRUE(reading.fatal || reading.puzzles.size() == 3) << text;
  }
}

}  // namespace
}  // namespace platemaze::internal
