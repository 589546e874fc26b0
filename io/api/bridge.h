#pragma once

#include "engine/core/function_ref.h"
#include "engine/generate/families.h"
#include "engine/parallel/thread_pool.h"
#include "platemaze/platemaze.h"

// Between the public types and the engine's. The Python package shares this with the library.
namespace platemaze::internal {

Puzzle to_internal(const platemaze::Puzzle& puzzle);
platemaze::Puzzle to_public(const Puzzle& puzzle);
// Throws std::invalid_argument.
Recipe internal_recipe(const platemaze::Recipe& recipe);

// The most that the library uses.
int library_threads();

// Shares out so many puzzles among at most so many cores, or all for 0. `work` is called from several threads
// at once, with the index of a batch's first puzzle and room for the batch.
void share_batches(std::size_t count, int threads,
                   FunctionRef<void(std::size_t first, std::span<Puzzle> batch, ThreadPool& pool)> work);

// Solves a puzzle for each answer in that way. `fetch` gives the puzzles from an index on.
void solve_all(std::span<Answer> answers, int threads,
               FunctionRef<void(std::size_t first, std::span<Puzzle>)> fetch);

}  // namespace platemaze::internal
