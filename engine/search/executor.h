#pragma once

#include <cstddef>

#include "engine/core/function_ref.h"

namespace platemaze::internal {

// Whoever can run the parts of a sweep side by side. The search knows no threading library.
class Executor {
 public:
  // No two threads have the same worker number at once.
  using Work = FunctionRef<void(std::size_t worker, std::size_t first, std::size_t last)>;

  virtual ~Executor() = default;

  // Worker numbers are below this.
  [[nodiscard]] virtual int threads() const = 0;

  // Either runs `work` on disjoint ranges that cover [0, parts) and returns true, or declines.
  virtual bool share(std::size_t parts, Work work) = 0;
};

}  // namespace platemaze::internal
