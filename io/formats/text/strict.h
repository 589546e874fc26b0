#pragma once

#include <optional>
#include <string_view>

#include "io/text/errors.h"

namespace platemaze::internal {

constexpr std::size_t kStrictTestSize = 250;

// The check that a judge applies to one test: 25 lines of five cells, with single spaces, each ended by
// an LF, and nothing else. Returns the first departure from that.
std::optional<Damage> validate_strictly(std::string_view test);

}  // namespace platemaze::internal
