#include "io/runner/judging.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/os/process/ulimits.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

// These runtimes notice first, and exit before they reach our limit.
bool says_out_of_memory(std::string_view errors) {
  // A command may be in any language.
  static const std::vector<Language> languages = built_in_languages();
  return std::ranges::any_of(languages, [&](const Language& language) {
    return contains_any(errors, language.out_of_memory_signs);
  });
}

std::pair<Verdict, std::string> verdict_on(const ProcessResult& ended, Limits limits) {
  if (ended.cpu_seconds > limits.seconds)
    return {Verdict::kTLE, fmt::format("over {:g} s of CPU time", limits.seconds)};
  if (ended.stop == Stop::kAsleep) return {Verdict::kTLE, "asleep or stuck, with little CPU time used"};
  if (ended.stop == Stop::kMemory || (!ended.succeeded() && says_out_of_memory(ended.errors)))
    return {Verdict::kMLE, fmt::format("over {} MB", limits.megabytes)};
  if (ended.stop == Stop::kOutput)
    return {Verdict::kOLE, fmt::format("over {} MB of output", kMostOutput >> 20)};
  if (ended.stop == Stop::kFolder)
    return {Verdict::kOLE, fmt::format("over {} MB of files", kMostInFolder >> 20)};
  if (ended.stop == Stop::kProcesses)
    return {Verdict::kRE, fmt::format("over {} processes", most_processes())};
  if (ended.signal) {
    return {Verdict::kRE, fmt::format("killed by signal {} ({})", *ended.signal, signal_name(*ended.signal))};
  }
  if (!ended.succeeded()) return {Verdict::kRE, fmt::format("exit status {}", ended.exit_status)};
  return {Verdict::kAC, ""};
}

// The failed assertion, or the type of the exception. Its values are left out, as they change with the
// puzzle.
std::string_view name_of_crash(std::string_view errors) {
  for (const std::string_view sign : {"Assertion `", "Assertion '", "an instance of '", "panicked at "}) {
    if (const std::size_t at = errors.rfind(sign); at != std::string_view::npos)
      return errors.substr(at, errors.find_first_of("'\n", at + sign.size()) - at);
  }
  for (const std::string_view ending : {"Exception", "Error"}) {
    if (const std::size_t at = errors.rfind(ending); at != std::string_view::npos)
      return errors.substr(0, at).substr(errors.find_last_of(" \n", at) + 1);
  }
  return "";
}

// Why a run deserves another try with the machine to itself, if it does.
std::optional<std::string> reason_to_retry(const ProcessResult& ended, Limits limits) {
  if (ended.stop == Stop::kStarved) return "the machine is so busy that the solver hardly got a core";
  if (ended.was_killed_for_memory) return "the machine ran out of memory, and Linux killed the solver";
  if (ended.cpu_seconds <= limits.seconds || !ended.succeeded()) return std::nullopt;
  return fmt::format("{:.2f} s is only just over the limit", ended.cpu_seconds);
}

}  // namespace

RunResult judge_run(const ProcessResult& ended, std::span<const Answer> expected, Limits limits) {
  RunResult outcome = {.seconds = ended.cpu_seconds,
                       .wall_seconds = ended.wall_seconds,
                       .peak_bytes = ended.peak_is_bound ? 0 : ended.peak_bytes,
                       .share_of_output = ended.share_of_output,
                       .ignored_input = ended.ignored_input,
                       .is_asleep = ended.stop == Stop::kAsleep,
                       .exited = !ended.signal && !ended.stop};
  std::tie(outcome.verdict, outcome.detail) = verdict_on(ended, limits);
  std::string_view rest = ended.output;
  while (outcome.right < expected.size() && take_word(rest) == std::to_string(expected[outcome.right]))
    ++outcome.right;
  if (outcome.verdict == Verdict::kAC && (outcome.right < expected.size() || !take_word(rest).empty()))
    outcome.verdict = Verdict::kWA;

  const std::string_view output = without_outer_space(ended.output);
  outcome.printed = finished_normally(outcome.verdict) ? parse_number<Answer>(output) : std::nullopt;
  if (outcome.printed && std::to_string(*outcome.printed) != output) outcome.printed.reset();
  if (outcome.verdict == Verdict::kAC) return outcome;
  if (outcome.verdict == Verdict::kWA && expected.size() == 1 && !outcome.printed) {
    const std::string answer = std::to_string(expected[0]);
    const std::size_t last_number = output.find_last_not_of("-0123456789") + 1;
    outcome.buried = output.substr(last_number) == answer || outcome.right == 1;
    for (rest = output; !rest.empty() && !outcome.buried;)
      outcome.buried = trimmed(take_line(rest)) == answer;
  }
  outcome.crash = name_of_crash(ended.errors);
  outcome.output = printable_ends(output);
  outcome.errors = printable_ends(ended.errors);
  return outcome;
}

Limits limits_for_batch(const Solver& solver, std::size_t puzzles, std::optional<double> seconds) {
  return {seconds.value_or(solver.limits().seconds * batch_allowance(puzzles)), solver.limits().megabytes};
}

std::string header_for(std::uint64_t puzzles, Batching batching) {
  return batching == Batching::kCounted ? fmt::format("{}\n", puzzles) : "";
}

RunResult judge_with_retries(const std::string& name, ProcessOptions process,
                             FunctionRef<ProcessResult(const ProcessOptions&)> attempt,
                             FunctionRef<RunResult(const ProcessResult&)> judge) {
  const Limits limits = process.limits;
  try {
    ProcessResult ended = attempt(process);
    if (const auto reason = reason_to_retry(ended, limits)) {
      tell_user(fmt::format("{}: {}, so it is run again with no other solver running", name, *reason));
      process.runs_alone = true;
      ended = attempt(process);
    }
    if (const auto fault = fault_of_confinement(ended)) throw SystemError(*fault);
    if (ended.stop == Stop::kStarved || ended.was_killed_for_memory)
      throw SystemError(*reason_to_retry(ended, limits));
    // A runtime that cannot start its threads may hang.
    const bool may_be_ulimit = ended.stop ? ended.stop == Stop::kAsleep : !ended.succeeded();
    const auto ulimit = may_be_ulimit ? ulimit_to_blame(ended, limits) : std::nullopt;
    if (ulimit) throw SystemError("the solver failed, but " + *ulimit);
    RunResult result = judge(ended);
    const auto tight = result.verdict == Verdict::kAC ? std::nullopt : limit_on_address_space();
    if (!tight) return result;
    process.launch.has_small_stacks = true;
    ended = attempt(process);
    if (!ended.succeeded() || judge(ended).verdict != Verdict::kAC) return result;
    throw SystemError("the solver failed, but " + *tight +
                      ", which is too low for the stacks of its threads");
  } catch (const SpawnError& failed) {
    if (failed.error == EACCES && !temporary_folder_runs_programs())
      throw SystemError("it cannot be started, as TMPDIR is on a file system that is mounted noexec");
    const SystemError error = SystemError::from_errno("it cannot be started", failed.error);
    if (!failed.is_programs_fault()) throw SystemError(error);
    return {.verdict = Verdict::kRE, .detail = error.what()};
  }
}

}  // namespace platemaze::internal
