#pragma once

#include <span>
#include <string>

#include "io/formats/batch.h"

namespace platemaze::internal {

enum class PuzzleFormat { kJudge, kLine, kJsonl, kPacked, kNpy };

// For `packed` and `npy` this appends a bare record, which a PuzzleOutput frames. `npy` has no answers.
void append_puzzle(std::string& out, PuzzleFormat format, const Puzzle& puzzle, Claim answer);
// With no answers.
void append_puzzles(std::string& out, PuzzleFormat format, std::span<const Puzzle> puzzles);

std::string judge_text(std::span<const Puzzle> puzzles);
inline std::string judge_text(const Puzzle& puzzle) { return judge_text({&puzzle, 1}); }

// The 125 cells as digits.
std::string digits_of(const Puzzle& puzzle);

std::optional<Puzzle> puzzle_from_digits(std::string_view digits);

// Names a list of puzzles in reports and saved cases, so it must never change.
std::string hash_of(std::span<const Puzzle> puzzles);

}  // namespace platemaze::internal
