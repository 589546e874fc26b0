// The `judge` and `line` formats. They differ only in writing: any lines of cells are read, even mixed.

#include "io/formats/format.h"
#include "io/formats/lines/lines.h"
#include "io/formats/row_texts.h"

namespace platemaze::internal {
namespace {

void append_judge(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("# # # # #\n");
  kRows.append(out, puzzle.plates);
  if (!answer) return;
  append_number(out, *answer);
  out += '\n';
}

void append_line(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("#####");
  kRows.append(out, puzzle.plates);
  if (answer) append_number(out += ' ', *answer);
  out += '\n';
}

}  // namespace

constexpr Format kJudgeFormat = lines_format("judge", append_judge);
constexpr Format kLineFormat = lines_format("line", append_line);

}  // namespace platemaze::internal
