#pragma once

#include "io/os/files/byte_source.h"

namespace platemaze::internal {

// For archives and kinds of compression that we do not read puzzles from. Throws BadInput, which names the
// kind and what to do.
void refuse_other_data(Lookahead& bytes);

}  // namespace platemaze::internal
