#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>

#include "engine/core/puzzle.h"

namespace platemaze::internal {

// Some of a batch's puzzles, by index and in no order. Each stage of the search puts those that it leaves
// into a new selection, so that the next stage works on full vectors.
class Selection {
 public:
  static constexpr std::size_t kCapacity = 4096;
  using Index = std::uint16_t;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `size_` indices are read
  explicit Selection(std::span<const Puzzle> batch) : batch_(batch) {}

  static Selection all_of(std::span<const Puzzle> batch) {
    Selection all(batch);
    all.size_ = batch.size();
    std::iota(all.indices_.begin(), all.indices_.begin() + all.size_, 0);
    return all;
  }

  [[nodiscard]] std::span<const Puzzle> batch() const { return batch_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Index* begin() const { return indices_.data(); }
  [[nodiscard]] const Index* end() const { return begin() + size_; }

  void clear() { size_ = 0; }

  // Without a branch, as the verdicts of the early stages are coin tosses.
  void add_if(bool wanted, std::size_t index) {
    indices_[size_] = static_cast<Index>(index);
    size_ += wanted ? 1 : 0;
  }

 private:
  std::span<const Puzzle> batch_;
  std::size_t size_ = 0;
  std::array<Index, kCapacity + 1> indices_;
};

}  // namespace platemaze::internal
