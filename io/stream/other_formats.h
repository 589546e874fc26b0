#pragma once

#include <string>

#include "io/os/files/byte_source.h"

// Archives and kinds of compression that we neither read puzzles from nor write. These throw BadInput, which
// names the kind and what to do.
namespace platemaze::internal {

void refuse_other_data(Lookahead& bytes);
void refuse_other_name(const std::string& path);

}  // namespace platemaze::internal
