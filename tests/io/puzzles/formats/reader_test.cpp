#include "tests/io/puzzles/formats/reader_test.h"

#include <filesystem>

#include "engine/generate/random.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Reader, TakesAnyRowStyle) {
  for (const char* row : {"# # # # #\n",
                          "# # # # #\r\n",
                          "# # # # #\r",
                          "# # # # #\r\r\n",
                          "\f# # # # #\v\n",
                          "#####\n",
                          "#\t#\t#\t#\t#\n",
                          "#;#;#;#;#;;;\n",
                          "  # #  # # #  \n\n",
                          "\"#\",\"#\",\"#\",\"#\",\"#\"\n",
                          "[#, #, #, #, #],\n",
                          "{#,#,#,#,#},\n",
                          "| # | # | # | # | # |\n",
                          "#\u00a0#\u3000#\u2009# #\n",
                          "#\xa0#\xa1\xa1# # #\n",
                          "#.0,#.,#E+00,#.00e+00,#\n",
                          "# # # # # // a row\n",
                          "\ufeff# # # # #\n",
                          "[[# # # # #]]\n",
                          "[#,#,#,#,#]\n",
                          "[\n#,\n#,\n#,\n#,\n#\n]\n"}) {
    expect_three(written({.row = row}));
  }
  expect_three(written({.row = "##### ", .after_plate = "\n"}));
  expect_three(written({.row = "#,#,#,#,#,", .after_plate = "\n", .after_puzzle = "\n"}));
  expect_three(written({.row = "#####", .after_puzzle = "\r\n"}));
  expect_three(written({.row = "# # # # # "}));
  expect_three(written({.after_plate = ",,,,\n"}));
  expect_three(written({.after_plate = "# the next plate\n"}));
  expect_three(written({}).substr(0, 749));
  expect_three(with_line(written({}), 9, "\n" + written({}).substr(80, 10)));
}

TEST(Reader, SkipsWhatComesBetweenPuzzles) {
  for (const char* title : {"Test 1\n",
                            "Case #10:\n",
                            "# 1 0 1 1 0\n",
                            "-----\n",
                            "```\n",
                            "0,1,2,3,4\n",
                            "1 2 3 4 5\n",
                            "5 5 5\n",
                            "[Test 101]\n",
                            "T100\n",
                            "2010-01-10\n",
                            "1 is open and 0 is not, in all 10 tests\n",
                            "\xbf\xb9\xc1\xa6 1\n",
                            "1)\n",
                            "1000:\n",
                            "Test 10000\n",
                            "Case 00101\n",
                            "tests\n",
                            "=== 10000 ===\n",
                            "|---|---|---|---|---|\n",
                            "A,B,C,D,E\n"}) {
    expect_three(written({.before_puzzle = title}));
  }
}

TEST(Reader, TellsCountsAndClaimsFromRows) {
  expect_three("3\n" + written({}));
  expect_refusal("4\n" + written({}), 1, "the count is 4, but the input has 3", 3);
  expect_refusal("1000\n" + written({}), 1, "the count is 1000", 3);
  expect_refusal("10000\n" + written({}), 1, "the count is 10000", 3);
  expect_refusal("10000\n\n" + written({.row = "#####", .after_puzzle = "\n"}), 1, "the count is 10000", 3);
  expect_refusal("3\n3\n" + written({}), 2, "only the count can go here", 0);
  EXPECT_EQ(read_every_way(with_line(written({.row = "#####\n"}), 1, "10000\n")).puzzles.size(), 3);

  std::string many = "10000\n";
  for (int i = 0; i < 10000 * kPuzzleRows; ++i) many += "11011\n";
  EXPECT_THAT(read_in_pieces(many, 1 << 16).fatal->cause, HasSubstr("if it is the count, remove it"));

  for (const std::int64_t claim : {-1, 0, 22, 101, 999}) {
    const std::string number = std::to_string(claim);
    for (const Style& style :
         {Style{.after_puzzle = "Output:\n" + number + "\n"}, Style{.after_puzzle = number + "\n"},
          Style{.row = "#####", .after_puzzle = " " + number + "\n"}}) {
      const Reading reading = read_every_way(written(style), {.with_claims = true});
      EXPECT_EQ(reading.puzzles, three());
      EXPECT_THAT(reading.claims, ElementsAre(claim, claim, claim));
    }
  }
  EXPECT_THAT(read_every_way(written({}) + "14\n", {.with_claims = true}).claims,
              ElementsAre(std::nullopt, std::nullopt, 14));
  expect_refusal(written({}) + "14\n16\n", 77, "only one answer can go here", 3);
  expect_refusal(written({}) + "1000\n", 76, "at most three digits", 3);
  EXPECT_THAT(
      read_every_way(written({.row = "#####", .after_puzzle = " 2147483647\n"}), {.with_claims = true})
          .claims,
      testing::Each(2147483647));
  std::string unreadable;
  EXPECT_THROW(kJudgeFormat.append(unreadable, three()[0], 1000), BadInput);
}

TEST(Reader, RefusesWhatIsNearlyARow) {
  for (const int line : {1, 26, 40}) {
    for (const char* damaged :
         {"1 0 1 1\n", "1 0 1 1 0 1\n", "1 0 2 1 0\n", "1 O O O O\n", "1 0 -1 1 0\n", "1 0 NaN 1 0\n",
          "#N/A,0,1,1,0\n", "1,,1,1,0\n", "10 1 1 0\n", "1 0\n", "0110\n", "1 0 1 1 0 x\n"}) {
      expect_refusal(with_line(written({}), line, damaged), line, "", line / 26);
    }
  }
  for (const char* damaged : {"1011\n", "101101\n", "10210\n", "1O110\n"}) {
    expect_refusal(with_line(written({.row = "#####\n"}), 26, damaged), 26, "cell", 1);
  }
  expect_refusal(with_line(written({.row = "#####\n"}), 1, "1O110\n"), 1, "'O' is not a cell", 0);
  const std::string lines = written({.row = "#####", .after_puzzle = "\n"});
  expect_refusal(with_line(lines, 2, std::string(124, '1') + " 12\n"), 2, "124 cells", 1);
  expect_refusal(with_line(lines, 2, "Second: " + std::string(125, '1') + "\n"), 2, "comes before the cells",
                 1);
  expect_refusal(with_line(written({}), 30, std::string("1 0\0\0\n", 6)), 30, "NUL", 1);
}

TEST(Reader, NeverShiftsRowsSilently) {
  expect_refusal(with_line(written({}), 30, ""), 74, "answers to puzzles 1 to 2 may be wrong", 2);
  expect_refusal(with_line(written({}), 30, "next\n"), 30, "text comes after 4 rows", 1);
  expect_refusal(with_line(written({}), 30, "22\n"), 30, "number comes after 4 rows", 1);
  expect_refusal(with_line(written({.after_puzzle = "\n"}), 30, ""), 51, "a line is missing", 1);
  expect_refusal(with_line(written({.after_plate = "\n"}), 32, ""), 35, "a line is missing", 1);
  expect_refusal(with_line(written({.after_plate = "\n"}), 2, ""), 11, "missing or extra", 0);
  expect_refusal(with_line(written({}), 27, std::string(125, '1') + "\n"), 27,
                 "a whole puzzle comes after 1 row", 1);
  expect_refusal("\n", 1, "no puzzles", 0);
}

TEST(Reader, KeepsGoingOnlyWhereTheNextStartIsCertain) {
  for (const std::string& text :
       {with_line(written({}), 30, "1 0 2 1 0\n"),
        with_line(with_line(written({}), 26, "1 0 1 1\n"), 50, "1 1 1 1 1 1\n"),
        with_line(written({.after_puzzle = "\n"}), 30, ""), with_line(written({.after_plate = "\n"}), 32, ""),
        with_line(written({.before_puzzle = "Test\n"}), 30, ""),
        with_line(written({.row = "#####", .after_puzzle = "\n"}), 2, std::string(124, '1') + "\n")}) {
    const Reading reading = read_every_way(text, {.keep_going = true});
    EXPECT_THAT(reading.puzzles, ElementsAre(three()[0], Puzzle{}, three()[2]));
    ASSERT_EQ(reading.damaged.size(), 1);
    EXPECT_EQ(reading.damaged[0].puzzle, 2);
    EXPECT_FALSE(reading.fatal);
  }
  for (const char* unsure : {"1 0 1 1 0 1 0 1 1 0\n", "1 0\n1 1 0\n", "title\n"}) {
    const Reading reading = read_every_way(with_line(written({}), 30, unsure), {.keep_going = true});
    EXPECT_TRUE(reading.fatal);
    EXPECT_EQ(reading.puzzles.size(), 1);
  }
}

TEST(Reader, SeesATitleRightAfterADamagedRow) {
  const Reading reading =
      read_every_way(with_line(written({.row = "#####\n"}), 30, "1O110\ntitle\n"), {.keep_going = true});
  EXPECT_EQ(reading.fatal.value().line, 31);
}

TEST(Reader, TakesJson) {
  std::string objects;
  std::string arrays;
  for (const Puzzle& puzzle : three()) {
    std::string line;
    kJsonlFormat.append(line, puzzle, 12);
    objects += (objects.empty() ? "" : ",") + line;
    arrays += (arrays.empty() ? "" : ",") + line.substr(10, line.find(",\"answer") - 10);
  }
  expect_three("[" + objects + "]");
  expect_three("{\n\"puzzles\": [" + objects + "]}");
  expect_three("\ufeff [" + arrays + "]\n");
  expect_three(arrays);
  // A long list is cut into parts.
  std::string many = arrays;
  for (int i = 1; i < 200; ++i) many += ",\n" + arrays;
  EXPECT_EQ(read_in_pieces("[" + many + "]", 999).puzzles.size(), 600);
  EXPECT_EQ(read_in_pieces("[" + many + ",\n5]", 999).fatal.value().line, 201);
  EXPECT_TRUE(read_in_pieces("[" + many + ",", 999).fatal);
  expect_three(
      written({.row = "#####", .before_puzzle = R"({"id": "a]", "plates": ")", .after_puzzle = "\"}\r\n"}));
  expect_refusal("[" + arrays, 1, "not valid JSON", 3);
  expect_refusal("[" + arrays + ",\n", 1, "not valid JSON", 3);
  expect_refusal("[" + arrays + "]\nDone\n", 2, "JSON cannot be mixed", 3);
  expect_refusal("Puzzles:\n" + objects, 2, "JSON cannot be mixed", 0);
  expect_refusal("[" + arrays.substr(0, 400), 1, "not valid JSON", 1);
  for (const char* not_json_space : {"\v", "\f"})
    expect_refusal("[" + arrays + ",\n" + not_json_space + "\n]", 2, "not valid JSON", 3);
  expect_refusal("[" + arrays.replace(arrays.size() - 5, 2, "") + "]", 1, "has 124 cells", 2);
  expect_refusal("[\n" + std::string(100, '[') + "1,0", 2, "nested deeper", 0);
  expect_refusal(R"({"tests": [{"input": "1 0 1 1 0"}]})", 1, "has 5 cells", 0);
}

TEST(Reader, ReadsTheSavedFilesHoweverTheyAreCut) {
  int files = 0;
  for (const char* kind : {"ordinary", "damaged"}) {
    for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/inputs/") + kind)) {
      const Reading reading = read_every_way(contents_of(entry.path()), {.with_claims = true});
      EXPECT_EQ(reading.fatal.has_value(), kind[0] == 'd') << entry.path();
      ++files;
    }
  }
  EXPECT_EQ(files, 31);
}

// Checks that each kernel's fast paths read it as the general path does.
Reading read_by_each_path(const std::string& text, ReadOptions options) {
  options.fast_paths = false;
  Reading general = read_in_pieces(text, 1 << 16, options);
  options.fast_paths = true;
  for (const Kernel* kernel : usable_kernels()) {
    options.kernel = kernel;
    EXPECT_TRUE(read_in_pieces(text, 1 << 16, options) == general) << kernel->name << '\n' << text;
  }
  return general;
}

TEST(Reader, FastAndGeneralPathsAgreeOnDamagedText) {
  const std::array texts = {
      written({}),
      written({.after_plate = "\n"}),
      written({.after_puzzle = "\n"}) + written({.after_puzzle = "\n"}) + written({.after_puzzle = "\n"}),
      written({.row = "#,#,#,#,#\r\n", .after_plate = "\r\n"}),
      written({.after_puzzle = "12\n"}),
      written({.row = "#####\n"}),
      written({.row = "#####", .after_puzzle = " -1\n"}),
      written({.row = "#.0,#.0,#.0,#.0,#.0,", .after_plate = "\n"}),
      "cells,answer\n" + written({.row = "##### ", .after_puzzle = ",22\r\n"}),
      "cells\n" + written({.row = "#####", .after_puzzle = "\n"})};
  const std::string_view alphabet = "012 \r\n\n,-O#]";
  Random random(8);
  for (int i = 0; i < 12000; ++i) {
    std::string text = texts[i % texts.size()];
    for (int edits = random.below(3); edits > 0; --edits) {
      text.replace(random.below(static_cast<int>(text.size())), random.below(3), random.below(2),
                   alphabet[random.below(static_cast<int>(alphabet.size()))]);
    }
    const ReadOptions options = {.keep_going = random.one_in(2), .with_claims = random.one_in(2)};
    ASSERT_TRUE(read_in_pieces(text, 1 + random.below(40), options) == read_by_each_path(text, options))
        << text;
    ASSERT_FALSE(HasFailure());
  }
}

TEST(FastPaths, ReadJsonLinesAsTheParserDoes) {
  Random random(13);
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text;
    for (int line = 0; line < 4; ++line)
      kJsonlFormat.append(text, random_puzzle(random, density_of(0.5)),
                          trial % 2 == 0 ? Claim(random.below(30) - 1) : std::nullopt);
    std::string changed;
    for (const char c : text)
      (changed += c == '\n' && trial % 5 == 0 ? "\r" : "") +=
          std::string(1, c) + ((c == ',' || c == ':') && trial % 3 == 0 ? " " : "");
    constexpr std::string_view kStrays = "012 ,]}-.\n\"";
    const char stray = kStrays[random.below(kStrays.size())];
    const std::size_t at = random.one_in(2) ? random.below(static_cast<int>(changed.size()))
                                            : changed.size() - 1 - random.below(18);
    if (trial % 7 != 0) changed.replace(at, random.below(2), random.below(2), stray);
    read_by_each_path(changed, {.keep_going = true, .with_claims = true});
    ASSERT_FALSE(HasFailure());
  }
}

}  // namespace
}  // namespace platemaze::internal
