#pragma once

#include <optional>
#include <span>

#include "io/check/report/report.h"
#include "io/check/submit/command_text.h"
#include "io/check/submit/submissions.h"
#include "io/system/scratch_folder.h"
#include "io/system/supervisor.h"

namespace platemaze::internal {

enum class Batching { kOff, kOn, kCounted };

struct RunOptions {
  std::optional<double> seconds;
  std::optional<std::int64_t> megabytes;
  Batching batching = Batching::kOff;
  Arguments wrapper;
};

// What a solver did with some puzzles.
struct RunResult {
  Verdict verdict = Verdict::kAC;
  std::size_t right = 0;  // answers before the first that is wrong or missing
  double seconds = 0;
  std::optional<Answer> printed;  // if the output was one number
  bool buried = false;            // the right answer came among other output
  std::string output;             // these three are printable
  std::string errors;
  std::string detail;
};

// A submission that can be compiled, once, and then run from any thread.
class Solver {
 public:
  // Throws BadInput if the submission cannot be read.
  Solver(const Submission& submission, const RunOptions& options, Supervisor& supervisor);

  static Limits limits_for(const Submission& submission, const RunOptions& options);

  // Of its code and its commands.
  [[nodiscard]] const std::string& hash() const { return hash_; }

  // Returns the compiler's complaint, if any. Throws SystemError if a tool is missing.
  std::optional<std::string> compile();

  // One process. The outcome means nothing if `is_cancelled` came true.
  [[nodiscard]] RunResult run(std::span<const Puzzle> puzzles,
                              const std::function<bool()>& is_cancelled = {}) const;

 private:
  void copy_sources();
  [[nodiscard]] ProcessOptions launch_of(const Arguments& command, const std::string& work_folder) const;

  const Submission& submission_;
  const RunOptions& options_;
  Supervisor& supervisor_;
  Limits limits_;
  ScratchFolder folder_;
  Placeholders placeholders_;
  Arguments command_;
  std::string hash_;
};

}  // namespace platemaze::internal
