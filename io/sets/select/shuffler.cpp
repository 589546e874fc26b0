#include "io/sets/select/shuffler.h"

#include <algorithm>
#include <utility>

namespace platemaze::internal {

// One pass is then enough for 100 million puzzles, and three stay within the usual limit of open files.
constexpr int kBuckets = 200;
constexpr std::size_t kItemsInAWrite = 1024;

void Shuffler::Bucket::write() {
  file.write({reinterpret_cast<const char*>(unwritten.data()), std::span(unwritten).size_bytes()});
  unwritten.clear();
}

void Shuffler::scatter(const PuzzleWithClaim& item) {
  Bucket& bucket = open_[random_.below(kBuckets)];
  bucket.unwritten.push_back(item);
  if (bucket.unwritten.size() == kItemsInAWrite) bucket.write();
}

void Shuffler::add(const PuzzleWithClaim& item) {
  if (!open_.empty()) return scatter(item);
  held_.push_back(item);
  if (held_.size() < most_held_) return;
  open_.resize(kBuckets);
  for (const PuzzleWithClaim& held : std::exchange(held_, {})) scatter(held);
}

std::vector<PuzzleWithClaim> Shuffler::take() {
  while (held_.empty()) {
    for (Bucket& bucket : std::exchange(open_, {})) {
      bucket.write();
      waiting_.push_back(std::move(bucket.file));
    }
    if (waiting_.empty()) break;
    const std::unique_ptr<InputFile> bucket = waiting_.back().finish();
    waiting_.pop_back();
    std::vector<PuzzleWithClaim> items;
    for (std::uint64_t at = 0; at < *bucket->size(); at += std::span(items).size_bytes()) {
      items.resize(std::min<std::uint64_t>(kItemsInAWrite, (*bucket->size() - at) / sizeof(PuzzleWithClaim)));
      bucket->read_at(at, {reinterpret_cast<char*>(items.data()), std::span(items).size_bytes()});
      for (const PuzzleWithClaim& item : items) add(item);
    }
  }
  random_.shuffle(held_);
  return std::exchange(held_, {});
}

}  // namespace platemaze::internal
