#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

std::string judge_text(std::span<const Puzzle> puzzles);
inline std::string judge_text(const Puzzle& puzzle) { return judge_text({&puzzle, 1}); }

// The 125 cells as digits.
std::string digits_of(const Puzzle& puzzle);

std::optional<Puzzle> puzzle_from_digits(std::string_view digits);

// Names a list of puzzles in reports and saved cases, so it must never change.
std::string hash_of(std::span<const Puzzle> puzzles);

}  // namespace platemaze::internal
