#pragma once

#include <optional>

#include "io/read/parse/chunk.h"

namespace platemaze::internal {

// An array in Fortran order has no whole puzzle until its end. One up to this size is waited for, and a
// larger one must come in slices.
constexpr std::size_t kLargestFortranArray = 16 * kMebibyte;

// Cuts arrays, of which several may be joined, into whole puzzles.
class NpySplitter final : public Splitter {
 public:
  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;

 private:
  std::size_t take_header(std::string_view rest);
  std::size_t take_puzzles(std::size_t begin, std::size_t available, Chunk& chunk);

  NpyArray left_;  // what is still to come of the present array
};

// The array describes just this part.
void scan_array_part(std::string_view bytes, const NpyArray& array, Tokens& tokens);

}  // namespace platemaze::internal
