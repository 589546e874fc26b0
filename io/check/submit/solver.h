#pragma once

#include <optional>
#include <string>

#include "io/check/submit/submissions.h"
#include "io/system/scratch_folder.h"

namespace platemaze::internal {

// What the user chose for all solvers.
struct RunOptions {
  std::optional<double> seconds;
  std::optional<std::int64_t> megabytes;
  Arguments wrapper;
};

Limits limits_for(const Submission& submission, const RunOptions& options);

// Why a submission could not be made into a program. Both texts are printable.
struct NotCompiled {
  std::string summary;  // one line
  std::string message;

  // The summary is the line that says most: an undefined name, or else the first error.
  static NotCompiled from_message(std::string message);
};

// A submission in a private folder, which is compiled once and can then be run from any thread.
class Solver {
 public:
  // Throws BadInput if the submission cannot be read. It must not be an empty folder, or unusable.
  Solver(const Submission& submission, const RunOptions& options, Supervisor& supervisor);

  // Of its code and its commands.
  [[nodiscard]] const std::string& hash() const { return hash_; }
  [[nodiscard]] Limits limits() const { return limits_; }

  [[nodiscard]] const std::string& name() const { return submission_.name; }

  // Throws SystemError if a tool is missing, or the machine is to blame for a failure.
  std::optional<NotCompiled> compile();

  // Whether it compiled only without the submission's spare sources.
  [[nodiscard]] bool left_out_spares() const { return left_out_spares_; }

  // One process, in a folder of its own. Throws as Supervisor::run does.
  [[nodiscard]] ProcessResult run(std::string input, Limits limits, const IsCancelled& is_cancelled,
                                  bool alone = false) const;

 private:
  void copy_sources(const SourceCode& code, bool only_used);
  void take_command(const Arguments& command);
  std::optional<NotCompiled> run_compiler();
  [[nodiscard]] std::string without_folders(std::string text, const std::filesystem::path& work = {}) const;
  ProcessResult run_tool(const Arguments& command);
  [[nodiscard]] ProcessOptions wrapped(const Arguments& command, const std::string& work_folder) const;

  const Submission& submission_;
  const RunOptions& options_;
  Supervisor& supervisor_;
  Limits limits_;
  ScratchFolder folder_;
  Placeholders placeholders_;
  Arguments command_;
  std::string hash_;
  bool left_out_spares_ = false;
  std::vector<std::filesystem::path> copies_;
};

}  // namespace platemaze::internal
