#pragma once

#include <memory>

#include "io/base/os/files/byte_source.h"
#include "io/base/os/files/input_file.h"

namespace platemaze::internal {

struct Decoded {
  std::unique_ptr<Lookahead> bytes;
  bool unchanged;  // there was nothing to undo
};

// Undoes gzip, zstd and UTF-16, going by the first bytes, for which it waits. Throws BadInput for an archive
// or another kind of compression.
Decoded decode(std::shared_ptr<ByteSource> source);

// A whole file, decoded. Throws BadInput if it is larger than the limit.
std::string read_text_file(const std::string& path, std::size_t limit);

// If .npy data starts with an array in Fortran order that is too large to hold, this gives it as many small
// arrays, each with some of its puzzles. That takes random access: to `file` if the bytes are its own, or
// else to a temporary copy. Any other data is returned as it is. Throws BadInput.
std::unique_ptr<Lookahead> in_fortran_slices(std::unique_ptr<Lookahead> bytes,
                                             std::shared_ptr<const InputFile> file);

}  // namespace platemaze::internal
