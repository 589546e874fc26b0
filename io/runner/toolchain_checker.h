#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "io/runner/solver.h"

namespace platemaze::internal {

// Tells a broken compiler or runtime from a broken solver, by trying a program that is known to be right.
class ToolchainChecker {
 public:
  ToolchainChecker(const RunOptions& options, Supervisor& supervisor)
      : options_{.wrapper = options.wrapper, .confinement = options.confinement}, supervisor_(supervisor) {}

  // Throws SystemError if the language's tools fail that program. They are tried once, from any thread.
  void check_toolchain(const Language& language);

 private:
  std::optional<std::string> fault_in(const Language& language, const RunOptions& options);
  std::optional<std::string> fault_in(const Language& language);

  RunOptions options_;
  Supervisor& supervisor_;
  std::mutex mutex_;
  std::map<std::string, std::optional<std::string>> faults_;
};

}  // namespace platemaze::internal
