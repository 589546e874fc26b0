#pragma once

#include <string>

#include "engine/core/function_ref.h"

namespace platemaze::internal {

// The property that the reader is held to. A set is written in some form and encoding, and may then be joined
// to another, be cut, or have a line damaged or dropped. Reading it must give the right puzzles or an error,
// but for the exceptions in docs/formats.md. `below(n)` makes each choice.
//
// Returns what went wrong, with the input, or an empty text if all is well.
std::string try_mutation(FunctionRef<int(int)> below);

}  // namespace platemaze::internal
