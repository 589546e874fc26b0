#include "io/formats/puzzle_text.h"

#include <array>
#include <cstring>

#include "io/formats/format.h"
#include "io/formats/packed/packed_writer.h"
#include "io/text/hash.h"

namespace platemaze::internal {

std::string judge_text(std::span<const Puzzle> puzzles) {
  std::string text;
  append_puzzles(text, kJudgeFormat, puzzles);
  return text;
}

std::string digits_of(const Puzzle& puzzle) {
  std::string text;
  kLineFormat.append(text, puzzle, std::nullopt);
  text.pop_back();
  return text;
}

std::string hash_of(std::span<const Puzzle> puzzles) {
  Hash hash;
  for (const Puzzle& puzzle : puzzles) hash.add(digits_of(puzzle));
  return hash.text();
}

std::optional<Puzzle> puzzle_from_digits(std::string_view digits) {
  if (digits.size() != kCubeCells || digits.find_first_not_of("01") != std::string_view::npos)
    return std::nullopt;
  return Puzzle::from_digits(digits);
}

}  // namespace platemaze::internal
