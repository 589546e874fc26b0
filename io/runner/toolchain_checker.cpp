#include "io/runner/toolchain_checker.h"

#include <fmt/format.h>

#include "io/base/os/process/ulimits.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {

std::optional<std::string> ToolchainChecker::fault_in(const Language& language, const RunOptions& options) {
  if (!language.empty_program) return std::nullopt;
  const ScratchFolder folder;
  const Submission submission = {
      .kind =
          SourceCode{&language, folder.write("main" + language.extensions[0], *language.empty_program), {}}};
  Solver solver(submission, options, supervisor_);
  if (const auto not_compiled = solver.compile()) return "does not compile: " + not_compiled->summary;
  const ProcessResult ended = solver.run({.limits = solver.limits()});
  if (ended.succeeded() || ended.stop) return std::nullopt;
  return fmt::format("does not run: {}", printable(trimmed(ended.errors + ended.output), 200));
}

// The program is our own, so it is safe to see how it fares with the user's rights.
std::optional<std::string> ToolchainChecker::fault_in(const Language& language) {
  std::optional<std::string> fault = fault_in(language, options_);
  if (fault && options_.confinement.is_on &&
      !fault_in(language, {.wrapper = options_.wrapper, .confinement = {false}}))
    *fault += "; it works unconfined, so give the tools what they lack with --allow or --env";
  return fault;
}

void ToolchainChecker::check_toolchain(const Language& language) {
  const std::scoped_lock lock(mutex_);
  if (!faults_.contains(language.name)) faults_.emplace(language.name, fault_in(language));
  const std::optional<std::string>& fault = faults_[language.name];
  if (!fault) return;
  const auto ulimit = ulimit_to_blame({}, language.limits);
  throw SystemError(fmt::format("the tools for {} do not work here{}; even an empty program {}",
                                language.title, ulimit ? ", where " + *ulimit : "", *fault));
}

}  // namespace platemaze::internal
