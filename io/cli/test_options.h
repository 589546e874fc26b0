#pragma once

#include "io/check/testing/testing.h"
#include "io/cli/report_files.h"
#include "io/cli/shared_options.h"
#include "io/cli/solver_options.h"

namespace platemaze::internal {

// The options of `check` that say which puzzles a solver gets.
class TestOptions {
 public:
  explicit TestOptions(CommandLine& line);

  // These are for after parsing. The first also puts what it chose in the report.
  void plan(const SolverOptions& solving, const ReportFiles& files, TestPlan& plan, Report& report) const;
  [[nodiscard]] const std::string& save_folder() const { return save_folder_; }
  // The arguments that give the same tests again, and those that limit a hunt in the same way.
  [[nodiscard]] Arguments test_arguments() const;
  [[nodiscard]] Arguments only_arguments() const;

 private:
  [[nodiscard]] std::optional<Recipe> only() const;
  void add_saved_cases(Batching batching, bool keeps_apart, TestPlan& plan) const;
  void gather_tests(const SolverOptions& solving, const ReportFiles& files, TestPlan& plan) const;

  const Workload* suite_ = nullptr;
  const Workload* hunted_ = nullptr;
  std::optional<Range<Density>> density_;
  std::vector<std::string> paths_;
  std::string replay_;
  std::optional<double> seconds_;
  std::optional<std::uint64_t> count_;
  std::optional<std::uint64_t> seed_;
  std::string save_folder_;
};

}  // namespace platemaze::internal
