#include "engine/sets/tally.h"

#include <algorithm>
#include <numeric>

namespace platemaze::internal {

void Tally::add(std::span<const Answer> answers) {
  // Nearly all are one of these two, and each increment of a counter would wait for the one before.
  std::uint64_t unsolvable = 0;
  std::uint64_t shortest = 0;
  for (const Answer answer : answers) {
    unsolvable += answer == kNoPath ? 1 : 0;
    shortest += answer == kShortestPath ? 1 : 0;
    if (answer > kShortestPath) add(answer, 1);
  }
  add(kNoPath, unsolvable);
  add(kShortestPath, shortest);
}

Tally& Tally::operator+=(const Tally& other) {
  std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus());
  return *this;
}

std::uint64_t Tally::total() const { return std::reduce(counts_.begin(), counts_.end()); }

std::vector<Answer> Tally::answers() const {
  std::vector<Answer> found;
  for (Answer answer = kNoPath; answer <= kLongestPath; answer = next_answer(answer)) {
    if ((*this)[answer] != 0) found.push_back(answer);
  }
  return found;
}

}  // namespace platemaze::internal
