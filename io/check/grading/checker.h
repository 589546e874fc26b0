#pragma once

#include <vector>

#include "io/check/report/check_report.h"

namespace platemaze::internal {

struct CheckPlan {
  RunOptions run;
  Batching batching = Batching::kOff;
  int repeat = 1;
  bool sanitize = false;
  TestPlan tests;
  ExplainPlan explain;
};

// Compiles and tests each solver, and explains its first failure. Whatever goes wrong with one, an
// interruption too, ends up in its result.
std::vector<SolverResult> check_all(const std::vector<Submission>& submissions, CheckPlan plan);

}  // namespace platemaze::internal
