#pragma once

#include <optional>
#include <string>

#include "io/cli/shared_options.h"
#include "io/sets/selector.h"

namespace platemaze::internal {

// What `convert` and `select` share: reading puzzles and writing them again.
class Rewriting {
 public:
  explicit Rewriting(CommandLine& line);

  struct Totals {
    std::uint64_t last_number;
    std::uint64_t written;
    ExitStatus status;
  };

  // After parsing.
  Totals run(const Filters& filters);

 private:
  const CommandLine& line_;
  InputOptions inputs_;
  const Format* format_ = &kJudgeFormat;
  std::string output_path_;
  ReadOptions read_;
  bool with_answers_ = false;
  bool no_answers_ = false;
  ThreadOptions threading_;
};

}  // namespace platemaze::internal
