#include "tests/support/data.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "io/puzzles/formats/format.h"

namespace platemaze::internal {

std::string source_path(const std::string& relative) { return PLATEMAZE_SOURCE_DIR "/" + relative; }

std::string contents_of(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

Puzzle puzzle_of(std::string_view text) {
  Puzzle puzzle;
  int cell = 0;
  for (const char c : text) {
    if (cell == kCubeCells) break;
    if (c == '1') puzzle.toggle(cell);
    if (c == '0' || c == '1') ++cell;
  }
  return puzzle;
}

std::vector<Solved> corpus(const std::string& name) {
  std::istringstream lines(contents_of(source_path("tests/data/corpus/" + name + ".txt")));
  std::vector<Solved> solved;
  std::string cells;
  for (Answer answer = 0; lines >> cells >> answer;) solved.push_back({puzzle_of(cells), answer});
  return solved;
}

std::vector<Solved> bred_corpus() {
  std::vector<Solved> all;
  for (const char* name : {"long", "longest", "sixties", "descents", "shortcuts", "crowded", "weaves"}) {
    for (const Solved& solved : corpus(name)) all.push_back(solved);
  }
  return all;
}

std::vector<Solved> whole_corpus() {
  std::vector<Solved> all = bred_corpus();
  for (const Solved& solved : corpus("random")) all.push_back(solved);
  return all;
}

std::vector<Puzzle> puzzles_in(const std::vector<Solved>& solved) {
  std::vector<Puzzle> puzzles(solved.size());
  std::ranges::transform(solved, puzzles.begin(), &Solved::puzzle);
  return puzzles;
}

std::vector<Answer> answers_in(const std::vector<Solved>& solved) {
  std::vector<Answer> answers(solved.size());
  std::ranges::transform(solved, answers.begin(), &Solved::answer);
  return answers;
}

std::ostream& operator<<(std::ostream& out, const Puzzle& puzzle) { return out << digits_of(puzzle); }

}  // namespace platemaze::internal
