#pragma once

namespace platemaze::internal {

// Which of Highway's targets this CPU runs. We ask for ourselves because loading libhwy, which has
// the same test, takes longer than solving thousands of puzzles.
struct Cpu {
  bool sse4 = false;
  bool avx2 = false;
  bool avx512 = false;
};

Cpu this_cpu();

}  // namespace platemaze::internal
