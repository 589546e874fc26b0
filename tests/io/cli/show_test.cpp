#include <sstream>

#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

TEST_F(Cli, ShowsEveryStepWithinEightyColumns) {
  const std::string picture = output_of(R"(grep -m1 ' 56$' "$DATA"/corpus/longest.txt | platemaze show)");
  EXPECT_THAT(picture, StartsWith("Puzzle 1: 56 moves\n"));
  EXPECT_THAT(picture, Not(HasSubstr("\x1b")));
  std::istringstream lines(picture);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 80);

  // Follow the numbers as a reader would: each is beside the last, or above or below it as marked.
  std::istringstream grid(
      picture.substr(picture.find('\n', picture.find(" turn ", picture.find("layer 0"))) + 1));
  std::vector<std::array<int, 4>> steps(57);
  for (int row = 0; row < kSide; ++row) {
    std::string line;
    std::getline(grid, line);
    line.resize(80, ' ');
    for (int i = 0; i < kPlateCells; ++i) {
      const std::string cell = line.substr(i / kSide * 16 + i % kSide * 3, 3);
      if (std::isdigit(cell[1]) != 0)
        steps.at(std::stoi(cell)) = {i / kSide, row, i % kSide, cell[2] == '^' ? 1 : cell[2] == 'v' ? -1 : 0};
    }
  }
  EXPECT_THAT(steps.back(), testing::ElementsAre(4, 4, 4, 0));
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const auto [layer, row, column, climb] = steps[i - 1];
    EXPECT_EQ(steps[i][0], layer + climb);
    EXPECT_EQ(std::abs(steps[i][1] - row) + std::abs(steps[i][2] - column) + std::abs(climb), 1);
  }
}

TEST_F(Cli, SaysWhyThereIsNoPath) {
  write("one-corner", std::string(50, '0') + '1' + std::string(74, '0'));
  expect_status(0, "platemaze show one-corner | tr '\\n' ' '", "only plate 2 has one");
  write("wall", std::string(100, '1') + std::string(25, '0'));
  expect_status(0, "platemaze show wall | tr '\\n' ' '",
                "layer 2, row 4, column 4, which is 2 moves from the exit");
}

TEST_F(Cli, ShowsTheChosenPuzzleInTheChosenForm) {
  EXPECT_THAT(output_of("platemaze show three.txt --puzzle 3 -o a.svg; cat a.svg"),
              testing::AllOf(StartsWith("<svg"), HasSubstr("Puzzle 3: 14 moves")));
  EXPECT_THAT(output_of("platemaze show three.txt -o a.html; cat a.html"),
              HasSubstr("<td>22</td><td class=\"count\">18</td>"));
  expect_status(2, "platemaze show three.txt --puzzle 4", "the input has 3 puzzles");
  EXPECT_THAT(output_of("TERM=xterm NO_COLOR= script -qec 'platemaze show three.txt' /dev/null"),
              HasSubstr("\x1b["));
  EXPECT_THAT(output_of("TERM=xterm NO_COLOR=1 script -qec 'platemaze show three.txt' /dev/null"),
              Not(HasSubstr("\x1b[")));
}

TEST_F(Cli, MarksWhatCanBeReachedWhenThereIsNoPath) {
  // The open plate goes at the bottom, where a path of eight moves covers nine of its cells.
  write("stuck", std::string(25, '1') + '1' + std::string(99, '0'));
  const std::string drawn = output_of("platemaze show stuck | grep '|' | grep -o ' o ' | wc -l");
  EXPECT_EQ(drawn, "16\n");
  EXPECT_EQ(output_of("platemaze show stuck -o stuck.svg; grep -o 'class=\"reachable' stuck.svg | wc -l"),
            "48\n");
}

}  // namespace
}  // namespace platemaze::internal
