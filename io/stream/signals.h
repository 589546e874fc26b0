#pragma once

namespace platemaze::internal {

// Makes Ctrl-C end the program with status 130, and it and its kin leave no staged file behind.
void handle_signals();

}  // namespace platemaze::internal
