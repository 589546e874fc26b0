#include "io/sets/shuffler.h"

#include <algorithm>
#include <utility>

namespace platemaze::internal {

// One deal is then enough for 100 million puzzles, and three stay within the usual limit of open files.
constexpr int kPiles = 200;
constexpr std::size_t kItemsInAWrite = 1024;

void Shuffler::Pile::write() {
  file.write({reinterpret_cast<const char*>(unwritten.data()), std::span(unwritten).size_bytes()});
  unwritten.clear();
}

void Shuffler::deal(const Claimed& item) {
  Pile& pile = open_[random_.below(kPiles)];
  pile.unwritten.push_back(item);
  if (pile.unwritten.size() == kItemsInAWrite) pile.write();
}

void Shuffler::add(const Claimed& item) {
  if (!open_.empty()) return deal(item);
  held_.push_back(item);
  if (held_.size() < most_held_) return;
  open_.resize(kPiles);
  for (const Claimed& held : std::exchange(held_, {})) deal(held);
}

std::vector<Claimed> Shuffler::take() {
  while (held_.empty()) {
    for (Pile& pile : std::exchange(open_, {})) {
      pile.write();
      waiting_.push_back(std::move(pile.file));
    }
    if (waiting_.empty()) break;
    const std::unique_ptr<InputFile> pile = waiting_.back().finish();
    waiting_.pop_back();
    std::vector<Claimed> items;
    for (std::uint64_t at = 0; at < *pile->size(); at += std::span(items).size_bytes()) {
      items.resize(std::min<std::uint64_t>(kItemsInAWrite, (*pile->size() - at) / sizeof(Claimed)));
      pile->read_at(at, {reinterpret_cast<char*>(items.data()), std::span(items).size_bytes()});
      for (const Claimed& item : items) add(item);
    }
  }
  random_.shuffle(held_);
  return std::exchange(held_, {});
}

}  // namespace platemaze::internal
