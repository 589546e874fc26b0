#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/core/random.h"

namespace platemaze::internal {

// Some items from a stream of unknown length, with every choice of them equally likely. Each item draws a
// random key, and the lowest keys win.
template <class Item>
class Sample {
 public:
  // The last stream of the seed, as its first ones may have made these very items.
  Sample(std::uint64_t size, std::uint64_t seed) : size_(size), random_(seed, UINT64_MAX) {}

  // Draws for the next item. Returns where to put it, or null if it has lost.
  Item* offer() {
    Entry entry = {random_.next(), offered_++, items_.size()};
    if (heap_.size() < size_) {
      items_.emplace_back();
    } else if (entry.key < heap_.front().key) {
      entry.place = heap_.front().place;
      std::ranges::pop_heap(heap_, {}, &Entry::key);
      heap_.pop_back();
    } else {
      return nullptr;
    }
    heap_.push_back(entry);
    std::ranges::push_heap(heap_, {}, &Entry::key);
    return &items_[entry.place];
  }

  // In the order in which they were offered. Nothing may be offered afterwards.
  std::vector<Item> take() {
    std::ranges::sort(heap_, {}, &Entry::number);
    std::vector<Item> winners(heap_.size());
    std::ranges::transform(heap_, winners.begin(), [&](const Entry& entry) { return items_[entry.place]; });
    return winners;
  }

 private:
  struct Entry {
    std::uint64_t key;
    std::uint64_t number;
    std::size_t place;
  };

  std::uint64_t size_;
  Random random_;
  std::uint64_t offered_ = 0;
  std::vector<Entry> heap_;
  std::vector<Item> items_;
};

}  // namespace platemaze::internal
