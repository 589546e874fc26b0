#include "io/check/report/sketch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/search/solve.h"
#include "io/base/text/numbers.h"
#include "io/check/experiments/probes.h"

namespace platemaze::internal {
namespace {

using Lines = std::vector<std::string>;

Lines rows_of(const Puzzle& puzzle, const Puzzle& marked = {}) {
  Lines rows(kSide);
  for (int cell = 0; cell < kCubeCells; ++cell) {
    const Cell at = Cell::at(cell);
    if (at.column == 0 && at.layer > 0) rows[at.row] += ' ';
    rows[at.row] += marked.is_open(cell) ? 'o' : puzzle.is_open(cell) ? '.' : '#';
  }
  return rows;
}

std::string side_by_side(Lines left, const Lines& right) {
  for (std::size_t i = 0; i < right.size(); ++i) left[i] = fmt::format("{:32}{}", left[i], right[i]);
  return fmt::format("{}", fmt::join(left, "\n"));
}

}  // namespace

std::string sketch(const Puzzle& puzzle) {
  Lines key = {"plates 0 to 4, as given", "# blocked, . open"};
  if (solve(puzzle) == kNoPath) return side_by_side(rows_of(puzzle), key);
  const Snake best = Snake::within(puzzle);
  key[1] += ", o a best path";
  key.insert(key.end(), {"when stacked, from the bottom up:",
                         fmt::format("plates {}", fmt::join(best.arrangement.order, " ")),
                         fmt::format("turns  {} (clockwise)", fmt::join(best.arrangement.turns, " "))});
  return side_by_side(rows_of(puzzle, best.puzzle()), key);
}

std::string sketch_pair(const StoredFinding& finding) {
  const std::string got = parse_number<Answer>(finding.got) ? fmt::format("got {}, ", finding.got) : "";
  return side_by_side({fmt::format("fails: {}wants {}", got, solve(finding.fails_on[0]))},
                      {fmt::format("passes: {}", solve(finding.passes_on[0]))}) +
         '\n' + side_by_side(rows_of(finding.fails_on[0]), rows_of(finding.passes_on[0]));
}

}  // namespace platemaze::internal
