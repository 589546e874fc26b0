#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/parallel/thread_pool.h"
#include "engine/search/solve.h"
#include "engine/sets/sample.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"
#include "io/sets/select/shuffler.h"

namespace platemaze::internal {

class CopyFinder;

// The tests that a puzzle must pass to be written, in the order in which they apply.
struct Filters {
  std::optional<Range<Answer>> answers;
  std::optional<Range<double>> part;
  std::uint64_t part_seed = 0;
  bool unique = false;
  std::optional<std::uint64_t> each;
  bool each_is_random = false;
  std::optional<std::uint64_t> sample;
  bool canonical = false;
  bool shuffle = false;
  std::uint64_t seed = 0;
};

enum class AnswersToWrite { kNone, kClaimed, kTrue };

// Applies the filters to a stream's batches, and writes what passes. All that needs no order is done on any
// thread.
class Selector {
 public:
  Selector(const Filters& filters, AnswersToWrite answers, const Format& format, Output& output,
           SearchContext context, ThreadPool& pool);
  ~Selector();

  StreamJob job();
  // Returns how many were written. The output can then be committed.
  std::uint64_t finish();

  // With `each`: how many puzzles of each answer passed the tests before it.
  [[nodiscard]] const std::map<Answer, std::uint64_t>& offered() const { return offered_; }

 private:
  struct Passed : Contents {
    std::vector<Answer> answers;  // if a test needs them
  };
  struct Numbered {
    std::uint64_t number;
    PuzzleWithClaim item;
  };

  // Whether nothing can be written until the input's end.
  [[nodiscard]] bool holds_back() const {
    return filters_.each_is_random || filters_.sample || filters_.shuffle;
  }
  [[nodiscard]] bool solves_while_reading() const;

  void add_answers(Passed& passed) const;
  void work(StreamedBatch& batch);
  void deliver(const StreamedBatch& batch);
  void hold_for(Answer answer, const PuzzleWithClaim& item);
  void hold(const PuzzleWithClaim& item);
  void write_held();
  void count(const Contents& contents);

  const Filters& filters_;
  AnswersToWrite answers_;
  const Format& format_;
  SearchContext context_;
  Output& output_;
  ThreadPool& pool_;
  std::vector<Passed> passed_;  // so far, by slot
  std::unique_ptr<CopyFinder> copies_;
  std::map<Answer, std::uint64_t> offered_;
  std::map<Answer, Sample<Numbered>> samples_by_answer_;
  std::uint64_t next_number_ = 0;
  std::optional<Sample<PuzzleWithClaim>> sample_;
  std::optional<Shuffler> shuffler_;
  std::vector<PuzzleWithClaim> held_;
  std::uint64_t written_ = 0;
  std::uint64_t claims_lost_ = 0;
  std::vector<std::string> left_out_;
};

}  // namespace platemaze::internal
