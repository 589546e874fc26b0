#include "io/check/saved_cases.h"

#include <filesystem>

#include "engine/search/solve.h"
#include "io/formats/puzzle_text.h"
#include "io/stream/output.h"
#include "io/stream/puzzle_stream.h"

namespace platemaze::internal {

std::vector<Puzzle> load_saved_cases(const std::string& folder) {
  make_folder(folder);
  return read_puzzles(tests_in_folder(folder).tests);
}

std::string save_case(const std::string& folder, const Counterexample& example) {
  const std::vector<Puzzle> puzzles = example.input();
  std::string answers;
  for (const Puzzle& puzzle : puzzles) answers += std::to_string(solve(puzzle)) + '\n';
  const std::string name = std::filesystem::path(folder) / hash_of(puzzles);
  write_file(name + ".out", answers);
  write_file(name + ".in", judge_text(puzzles));
  return name + ".in";
}

}  // namespace platemaze::internal
