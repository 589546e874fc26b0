#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "engine/core/puzzle.h"
#include "engine/kernel/kernel.h"

namespace platemaze::internal {

struct Solved {
  Puzzle puzzle;
  Answer answer;
};

std::string source_path(const std::string& relative);
std::string contents_of(const std::string& path);

// Independent of the reader: every 0 or 1 is a cell.
Puzzle puzzle_of(std::string_view text);

std::vector<Solved> corpus(const std::string& name);
// Every corpus file but the random puzzles, which hide wrong rules.
std::vector<Solved> bred_corpus();
std::vector<Solved> whole_corpus();

std::vector<Puzzle> puzzles_in(const std::vector<Solved>& solved);
std::vector<Answer> answers_in(const std::vector<Solved>& solved);

std::ostream& operator<<(std::ostream& out, const Puzzle& puzzle);

}  // namespace platemaze::internal
