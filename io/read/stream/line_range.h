#pragma once

#include <cstdint>
#include <string>

#include "io/read/parse/chunk.h"
#include "io/system/input_file.h"

namespace platemaze::internal {

// The lines of a regular file that start within a range of its bytes. Ranges that tile the file give
// each line to exactly one, so threads can read them with no serial step between.
struct LineRange {
  std::shared_ptr<const InputFile> file;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  // The chunk's bytes live in `storage`.
  void read(Chunk& chunk, std::string& storage) const;
};

}  // namespace platemaze::internal
