#include "engine/sets/tally.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "engine/search/solve.h"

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

void tally_generated(const Generator& generator, std::uint64_t begin, std::uint64_t end, ThreadPool& pool,
                     FunctionRef<void(const Tally&)> take) {
  constexpr std::size_t kBatchSize = Selection::kCapacity;
  std::mutex mutex;
  pool.for_each(begin == end ? 0 : (end - begin - 1) / kBatchSize + 1, [&](std::size_t batch) {
    const std::uint64_t first = begin + batch * kBatchSize;
    thread_local std::vector<Puzzle> puzzles;
    thread_local std::vector<Answer> answers;
    puzzles.resize(std::min<std::uint64_t>(kBatchSize, end - first));
    answers.resize(puzzles.size());
    generator.fill(first, puzzles);
    solve(puzzles, answers);
    Tally part;
    part.add(answers);
    const std::scoped_lock lock(mutex);
    take(part);
  });
}

}  // namespace platemaze::internal
