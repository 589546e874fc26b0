#include "io/solver/tool_trials.h"

#include <fmt/format.h>

#include "io/os/process/ulimits.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

std::optional<std::string> ToolTrials::fault_in(const Language& language) {
  if (!language.empty_program) return std::nullopt;
  const ScratchFolder folder;
  const Submission submission = {
      .kind =
          SourceCode{&language, folder.write("main" + language.extensions[0], *language.empty_program), {}}};
  Solver solver(submission, options_, supervisor_);
  if (const auto not_compiled = solver.compile()) return "does not compile: " + not_compiled->summary;
  const ProcessResult ended = solver.run({.limits = solver.limits()});
  if (ended.succeeded() || ended.stop) return std::nullopt;
  return fmt::format("does not run: {}", printable(trimmed(ended.errors + ended.output), 200));
}

void ToolTrials::demand_sound(const Language& language) {
  const std::scoped_lock lock(mutex_);
  if (!faults_.contains(language.name)) faults_.emplace(language.name, fault_in(language));
  const std::optional<std::string>& fault = faults_[language.name];
  if (!fault) return;
  const auto ulimit = ulimit_to_blame({}, language.limits);
  throw SystemError(fmt::format("the tools for {} do not work here{}; even an empty program {}",
                                language.title, ulimit ? ", where " + *ulimit : "", *fault));
}

}  // namespace platemaze::internal
