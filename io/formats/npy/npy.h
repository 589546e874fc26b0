#pragma once

#include <optional>

#include "io/formats/chunk.h"
#include "io/formats/npy/npy_header.h"

namespace platemaze::internal {

// An array in Fortran order has no whole puzzle until its end. One up to this size is waited for, and a
// larger one must come in slices.
constexpr std::size_t kLargestFortranArray = 16 * kMebibyte;

// Cuts arrays, of which several may be joined, into whole puzzles.
class NpySplitter final : public BinarySplitter {
 public:
  std::size_t split_by_headers(Peek peek, std::size_t available, bool is_all, std::size_t enough,
                               Chunk& chunk) override;
  Skipped skip(Peek peek, std::size_t file_size, std::uint64_t most) override;

 private:
  std::size_t take_header(Peek peek, std::size_t offset);
  std::size_t take_puzzles(std::size_t begin, std::size_t available, std::size_t enough, Chunk& chunk);

  NpyArray left_;  // what is still to come of the present array
};

// The array describes just this part.
void scan_array_part(std::string_view bytes, const NpyArray& array, Tokens& tokens,
                     const ReadOptions& options);

}  // namespace platemaze::internal
