#pragma once

#include <optional>
#include <string>

#include "io/cli/shared_options.h"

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

// What `convert` and `select` share: reading puzzles and writing them again.
class Rewriting {
 public:
  explicit Rewriting(CommandLine& line);

  struct Totals {
    std::uint64_t last_number;
    std::uint64_t written;
  };

  // After parsing.
  Totals run(const Filters& filters);

 private:
  InputOptions inputs_;
  PuzzleFormat format_ = PuzzleFormat::kJudge;
  std::string output_path_;
  bool with_answers_ = false;
  bool no_answers_ = false;
  ThreadOptions threading_;
};

}  // namespace platemaze::internal
