#pragma once

namespace platemaze::internal {

// Both ends are included.
template <class Number>
struct Range {
  Number low;
  Number high;

  [[nodiscard]] constexpr bool contains(Number number) const { return number >= low && number <= high; }
  friend constexpr bool operator==(Range, Range) = default;
};

}  // namespace platemaze::internal
