#pragma once

#include "engine/core/function_ref.h"
#include "engine/generate/families.h"
#include "platemaze/platemaze.h"

// Between the public types and the engine's. The Python package shares this with the library.
namespace platemaze::internal {

Puzzle to_internal(const platemaze::Puzzle& puzzle);
platemaze::Puzzle to_public(const Puzzle& puzzle);
// Throws std::invalid_argument.
Recipe internal_recipe(const platemaze::Recipe& recipe);

// The most that the library uses.
int library_threads();

// Solves a puzzle for each answer, on at most so many cores, or all for 0. `fetch` gives the puzzles from an
// index on, and is called from several threads at once.
void solve_all(std::span<Answer> answers, int threads,
               FunctionRef<void(std::size_t first, std::span<Puzzle>)> fetch);

}  // namespace platemaze::internal
