#pragma once

#include <vector>

#include "io/cli/command_line.h"
#include "io/runner/judging.h"

namespace platemaze::internal {

// The options that say how solvers are compiled and run, all of which a replay must repeat.
class SolverOptions {
 public:
  explicit SolverOptions(CommandLine& line, std::string_view usual_batch_size = "100");

  // These are for after parsing.
  [[nodiscard]] RunOptions run_options() const;
  [[nodiscard]] Batching batching() const;
  [[nodiscard]] std::size_t batch_size() const {
    return batching() == Batching::kOff ? 1 : batch_size_.value_or(kUsualBatchSize);
  }
  [[nodiscard]] std::optional<int> given_batch_size() const { return batch_size_; }
  [[nodiscard]] std::vector<Language> languages() const;
  [[nodiscard]] Arguments as_arguments() const;

 private:
  static constexpr int kUsualBatchSize = 100;

  struct Override {
    std::string language;
    Arguments Language::*step;
    Arguments command;
  };

  Setter remembered(const std::string& name, const Setter& set);
  Setter overriding(Arguments Language::*step);

  RunOptions run_;
  bool batch_ = false;
  bool batch_count_ = false;
  std::optional<int> batch_size_;
  std::vector<Language> added_;
  bool pypy_ = false;
  bool unconfined_ = false;
  std::vector<Override> overrides_;
  Arguments given_;
};

}  // namespace platemaze::internal
