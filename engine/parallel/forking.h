#pragma once

namespace platemaze::internal {

// Whether this process is a forked copy of another. It then has oneTBB's locks as they stood, without the
// threads that held them, and must keep out of oneTBB.
bool is_forked_child();

// How many threads oneTBB runs at once unless it is told otherwise. This much is safe to ask in such a child.
int default_threads();

}  // namespace platemaze::internal
