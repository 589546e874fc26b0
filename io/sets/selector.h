#pragma once

#include <optional>
#include <vector>

#include "engine/search/solve.h"
#include "engine/sets/sample.h"
#include "io/sets/copies.h"
#include "io/stream/output.h"
#include "io/stream/puzzle_stream.h"

namespace platemaze::internal {

// The tests that a puzzle must pass to be written, in the order in which they apply.
struct Filters {
  Range<std::uint64_t> numbers = {1, UINT64_MAX};
  std::optional<Range<Answer>> answers;
  bool unique = false;
  std::optional<std::uint64_t> sample;
  std::uint64_t seed = 0;
  bool canonical = false;
};

enum class AnswersToWrite { kNone, kClaimed, kTrue };

// Applies the filters to a stream's batches, and writes what passes. All that needs no order is done on any
// thread.
class Selector {
 public:
  Selector(const Filters& filters, AnswersToWrite answers, const Format& format, Output& output,
           SearchContext context, const ThreadPool& pool);

  StreamJob job();
  // Returns how many were written.
  std::uint64_t finish();

 private:
  struct Claimed {
    Puzzle puzzle;
    Claim claim;
  };

  void work(StreamedBatch& batch);
  void deliver(const StreamedBatch& batch);
  void count(const Contents& contents);
  void write_sample(const std::vector<Claimed>& sample);

  const Filters& filters_;
  AnswersToWrite answers_;
  const Format& format_;
  SearchContext context_;
  Output& output_;
  std::vector<Contents> passed_;  // so far, by slot
  std::unique_ptr<CopyFinder> copies_;
  std::optional<Sample<Claimed>> sample_;
  std::uint64_t written_ = 0;
  std::uint64_t claims_lost_ = 0;
  std::string left_out_;
};

}  // namespace platemaze::internal
