#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/kernel/kernel.h"

namespace platemaze::internal {

// Some of a batch's puzzles, by index. Each stage of the search packs those that it leaves into a new
// selection, so that the next stage works on full vectors.
class Selection {
 public:
  static constexpr std::size_t kCapacity = 1024;
  using Index = std::uint16_t;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `size_` indices are read
  explicit Selection(std::span<const Puzzle> batch) : batch_(batch) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Index* begin() const { return indices_.data(); }
  [[nodiscard]] const Index* end() const { return begin() + size_; }

  // Without a branch, as the verdicts of the early stages are coin tosses.
  void add_if(bool wanted, std::size_t index) {
    indices_[size_] = static_cast<Index>(index);
    size_ += wanted ? 1 : 0;
  }

  // Calls `visit(group, indices)` until all the puzzles have been in a group.
  template <class Visit>
  void for_each_group(Visit visit) const {
    for (std::size_t first = 0; first < size_; first += Group::kCapacity) {
      const std::span indices(&indices_[first], std::min<std::size_t>(Group::kCapacity, size_ - first));
      Group group;
      for (const Index index : indices) group.add(batch_[index].plates);
      visit(group, indices);
    }
  }

  // The puzzles for which the kernel's test gives the wanted verdict.
  [[nodiscard]] Selection where(LaneSet (*test)(const Group&), bool wanted) const {
    Selection chosen(batch_);
    for_each_group([&](const Group& group, std::span<const Index> indices) {
      const LaneSet passed = test(group);
      for (const int lane : Members((wanted ? passed : ~passed) & ((1U << group.size) - 1))) {
        chosen.add_if(true, indices[lane]);
      }
    });
    return chosen;
  }

 private:
  std::span<const Puzzle> batch_;
  std::size_t size_ = 0;
  std::array<Index, kCapacity> indices_;
};

}  // namespace platemaze::internal
