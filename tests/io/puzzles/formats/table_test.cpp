#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/puzzles/formats/format.h"
#include "tests/io/puzzles/formats/reader_test.h"

namespace platemaze::internal {
namespace {

// Has a column for each of these cells, named by `name`. The other fields of the header and of each record
// come before and after those.
std::string wide_table(const std::vector<int>& cells, FunctionRef<std::string(int)> name,
                       const std::array<std::string, 2>& before, const std::array<std::string, 2>& after) {
  std::string text = before[0];
  for (const int cell : cells) text += name(cell) + ',';
  text += after[0] + '\n';
  for (const Puzzle& puzzle : three()) {
    text += before[1];
    for (const int cell : cells) text += puzzle.is_open(cell) ? "1.0," : "False,";
    text += after[1] + '\n';
  }
  return text;
}

void expect_three_claiming(const std::string& text, Claim claim) {
  expect_three(text);
  EXPECT_THAT(read_every_way(text, {.with_claims = true}).claims, testing::Each(claim)) << text;
}

TEST(Table, TakesTheCellsInOneColumn) {
  const auto table = [](const std::string& header, const std::string& before, const std::string& after) {
    return header + written({.row = "#####", .before_puzzle = before, .after_puzzle = after});
  };
  expect_three_claiming(table("Exported today\n\nID;ANSWER;Cells\r\n", "7;22.0;'", "\r\n;;\r\n"), 22);
  expect_three_claiming(table("\"\",\"cells\",\"answer\"\n", "\"1\",\"", "\",NA\n"), std::nullopt);
  expect_three_claiming(table("\"cells\" \"answer\"\n", "\"1\" \"", "\" -1\n"), -1);
  expect_three_claiming(table("cells\tseed\n", "", "\t22\n"), std::nullopt);
  expect_three_claiming(table("id;cells;true_answer\n", "1;", ";22,0\n"), 22);
  expect_three_claiming(table("# answer,cells\n", "2.2000e+01,", "\n"), 22);
  expect_three_claiming(table("| n | cells |\n|---|---|\n", "| 1 | ", " |\n"), std::nullopt);
  expect_three_claiming(table(",0\n", "5,", "\n"), std::nullopt);
  expect_three_claiming(table("0\n", "", "\n"), std::nullopt);
  expect_three_claiming(table("note,maze,정답\n", "\"two\nlines, \"\"quoted\"\"\",", ",22\n"), 22);
  expect_three_claiming(table("| n | cells | answer |\n|--:|---|---|\n", "| 1 | ", " | 22 |\n"), 22);
  EXPECT_EQ(read_every_way(table("id,cells\n", "1,", "\n") + table("id,cells\n", "1,", "\n")).puzzles.size(),
            6);
}

TEST(Table, TakesTheCellsIn125ColumnsInAnyOrder) {
  std::vector<int> cells(kCubeCells);
  for (int i = 0; i < kCubeCells; ++i) cells[i] = i * 7 % kCubeCells;
  const auto by_axes = [](int cell) { return fmt::format("x{}_y{}_z{}", cell % 5, cell / 5 % 5, cell / 25); };
  expect_three_claiming(wide_table(cells, [](int cell) { return fmt::format("V{}", cell + 1); },
                                   {"Answer,,", "22,1,"}, {"name", "a"}),
                        22);
  expect_three_claiming(wide_table(cells, by_axes, {}, {"id", "1"}), std::nullopt);
  expect_refusal(
      wide_table(cells, [](int cell) { return fmt::format("a{}b{}", cell / 5, cell % 5); }, {}, {"id", "1"}),
      1, "do not show their order", 0);
  std::ranges::sort(cells);
  expect_three_claiming(
      wide_table(cells, [](int cell) { return std::to_string(cell); }, {",", "0,"}, {"answer", "-1"}), -1);
}

TEST(Table, TakesRowsOrPlatesInTheOrderOfTheirNames) {
  const std::string rows = written({.row = "#,#,#,#,#\n"});
  std::string swapped;
  std::string indexed;
  for (std::string_view rest = rows; !rest.empty();) {
    std::string row(take_line(rest));
    indexed += fmt::format("{},{}\n", std::ranges::count(indexed, '\n') % kPuzzleRows, row);
    std::swap(row[0], row[2]);
    swapped += "a," + row + "\n";
  }
  expect_three("name,c2,c1,c3,c4,c5\n" + swapped);
  expect_three(",0,1,2,3,4\n" + indexed);
  expect_three("c1,c2,c3,c4,c5\n" + written({.row = "#,#,#,#,#\n", .after_puzzle = "22,,,,\n"}));
  expect_refusal(with_line(",0,1,2,3,4\n" + indexed, 4, ""), 4, "index does not follow", 0);
  expect_refusal(rows + "c2,c1,c3,c4,c5\n" + rows, 76, "do not show that they are in order", 3);
  // Past the limit on titles, a header must not be taken for one.
  std::vector<int> cells(kCubeCells);
  std::iota(cells.rbegin(), cells.rend(), 0);
  const std::string backwards = wide_table(cells, [](int cell) { return fmt::format("c{}", cell); }, {}, {});
  expect_refusal(std::string(kMostTitles, '\n') + backwards, kMostTitles + 1, "--from line", 0);
}

TEST(Table, RefusesRowsThatWereSortedAcrossPuzzles) {
  std::vector<std::string> records;
  for (std::size_t row = 0; row < three().size() * kPuzzleRows; ++row) {
    const std::string cells = digits_of(three()[row / kPuzzleRows]).substr(row % kPuzzleRows * kSide, kSide);
    records.push_back(fmt::format("{},{},{},{},22\n", row / kSide % kSide, row / kPuzzleRows, row % kSide,
                                  fmt::join(cells, ",")));
  }
  const auto table = [&](const char* names) {
    return fmt::format("{},c0,c1,c2,c3,c4,answer\n{}", names, fmt::join(records, ""));
  };
  expect_three_claiming(table("plate,puzzle,row"), 22);
  std::ranges::sort(records);
  expect_refusal(table("plate,set,row"), 7, "out of order", 0);
  expect_refusal(table("height,puzzle,row"), 7, "out of order", 0);
}

TEST(Table, IsNotHeadedByATitle) {
  for (const std::string title : {"Input cells\n", "Shortest moves\n", "\"Hard\" puzzles\n", "My set,\n"})
    expect_three_claiming(
        title + written({.row = "#####", .after_puzzle = title[0] == 'M' ? ",22\n" : " 22\n"}), 22);
  expect_three("Cells\n" + written({}));
  expect_three("plate1,plate2,plate3,plate4,plate5\n" +
               written({.row = "#####", .after_plate = ",", .after_puzzle = "\n"}));
}

TEST(Table, IsAnEmptySetIfItHasOnlyAHeader) {
  for (const char* header : {"", "cells\n", "id;Cells;answer", "cells,answer\ncells,answer\n"})
    EXPECT_TRUE(read_every_way(header) == Reading()) << header;
  for (const char* text : {"puzzle\n", "125 cells\n", "id,answer\n", "cells 0101\n", "# cells,answer\n",
                           "cells\n# 0101\n", R"({"cells":"0101"})"})
    EXPECT_TRUE(read_every_way(text).fatal) << text;
}

TEST(Table, LosesNoRecordThatIsAPlainLine) {
  for (const std::string header :
       {"cells,answer\n", "puzzle,answer\n", "Maze,min_moves\n", "grid,output\n"}) {
    const std::string table = header + written({.row = "#####", .after_puzzle = ",22\n"});
    expect_three_claiming(table, 22);
    EXPECT_FALSE(read_every_way(table, {.strict = true}).fatal) << header;
    expect_three_claiming(header + written({.row = "#####", .after_puzzle = ",NA\n"}), std::nullopt);
    for (const std::string cells : {"", "0", "NA", "#NUM!", "inf", "01110001000101110", "0111..."}) {
      for (const int line : {3, 4})
        EXPECT_TRUE(read_every_way(with_line(table, line, cells + ",22\n")).fatal) << header << cells;
    }
  }
  expect_refusal("puzzle,answer\n,22\n" + three_lines(), 2, "in place of its cells", 0);
}

TEST(Table, NamesDamage) {
  const std::string digits = digits_of(three()[0]);
  const std::string table =
      "id,cells,answer,note\n" + written({.row = "#####", .before_puzzle = "1,", .after_puzzle = ",22,a\n"});
  expect_refusal(with_line(table, 3, "2," + digits + "\n"), 3, "2 fields, but the header has 4", 1);
  expect_refusal(with_line(table, 3, "2," + digits + ",22,\"a\n"), 3, "quote", 1);
  const std::string worded = with_line(table, 3, "2," + digits + ",x,a\n");
  EXPECT_FALSE(read_every_way(worded).fatal);
  EXPECT_THAT(read_every_way(worded, {.with_claims = true}).fatal.value().cause,
              testing::HasSubstr("not a whole number"));
  expect_refusal(with_line(table, 3, "//host," + digits + ",22,a\n"), 3, "a comment or a record", 1);
  expect_refusal(with_line(table, 3, "#2," + digits + ",22,a\n"), 3, "a comment or a record", 1);
  expect_refusal(with_line(table, 2, "2,1.01E+124,22,a\n"), 2, "rounded", 0);
  expect_refusal("a,b\n" + digits + "," + digits + "\n", 2, "hold a puzzle too", 0);
  expect_refusal("a,1.01E+124,22\nb," + digits + ",22\n", 1, "rounded", 0);
  const Reading reading = read_every_way(with_line(table, 3, "2,,22,a\n"), {.keep_going = true});
  EXPECT_THAT(reading.puzzles, testing::ElementsAre(three()[0], Puzzle{}, three()[2]));
}

}  // namespace
}  // namespace platemaze::internal
