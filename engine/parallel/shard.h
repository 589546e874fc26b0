#pragma once

#include <cstdint>

namespace platemaze::internal {

// One of several machines' parts of a job.
struct Shard {
  std::uint64_t number = 1;  // from 1
  std::uint64_t count = 1;   // fits in 32 bits

  // Its run of `total` items, so that the shards joined in order are the whole.
  [[nodiscard]] constexpr std::uint64_t begin(std::uint64_t total) const {
    return boundary(number - 1, total);
  }
  [[nodiscard]] constexpr std::uint64_t end(std::uint64_t total) const { return boundary(number, total); }

  [[nodiscard]] constexpr bool is_first() const { return number == 1; }
  [[nodiscard]] constexpr bool is_last() const { return number == count; }

  friend bool operator==(Shard, Shard) = default;

 private:
  [[nodiscard]] constexpr std::uint64_t boundary(std::uint64_t shards, std::uint64_t total) const {
    return total / count * shards + total % count * shards / count;
  }
};

}  // namespace platemaze::internal
