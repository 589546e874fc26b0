#pragma once

#include <memory>

#include "io/os/files/input_file.h"

namespace platemaze::internal {

// If .npy data starts with an array in Fortran order that is too large to hold, this gives it as many small
// arrays, each with some of its puzzles. That takes random access: to `file` if the bytes are its own, or
// else to a temporary copy. Any other data is returned as it is. Throws BadInput.
std::unique_ptr<Lookahead> in_fortran_slices(std::unique_ptr<Lookahead> bytes,
                                             std::shared_ptr<const InputFile> file);

}  // namespace platemaze::internal
