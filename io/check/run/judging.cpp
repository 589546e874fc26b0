#include "io/check/run/judging.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kLinesShown = 8;

std::string_view take_token(std::string_view& text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  const std::string_view token = text.substr(0, text.find_first_of(kSpace));
  text.remove_prefix(token.size());
  return token;
}

// These runtimes notice first, and exit before they reach our limit.
bool says_out_of_memory(std::string_view errors) {
  constexpr std::array kComplaints = {"java.lang.OutOfMemoryError", "std::bad_alloc", "\nMemoryError",
                                      "heap out of memory", "memory allocation of "};
  return std::ranges::any_of(kComplaints,
                             [&](const char* words) { return errors.find(words) != std::string_view::npos; });
}

std::pair<Verdict, std::string> fate_of(const ProcessResult& ended, Limits limits) {
  if (ended.out_of_time) return {Verdict::kTLE, fmt::format("over {:g} s of CPU time", limits.seconds)};
  if (ended.out_of_wall_time) return {Verdict::kTLE, "asleep or stuck, with little CPU time used"};
  if (ended.out_of_memory || (!ended.succeeded() && says_out_of_memory(ended.errors))) {
    return {Verdict::kMLE, fmt::format("over {} MB", limits.megabytes)};
  }
  if (ended.too_much_output) return {Verdict::kOLE, fmt::format("over {} MB of output", kMostOutput >> 20)};
  if (ended.too_many_processes) return {Verdict::kRE, fmt::format("over {} processes", kMostProcesses)};
  if (ended.signal) {
    return {Verdict::kRE, fmt::format("killed by signal {} ({})", *ended.signal, signal_name(*ended.signal))};
  }
  if (!ended.succeeded()) return {Verdict::kRE, fmt::format("exit status {}", ended.exit_status)};
  return {Verdict::kAC, ""};
}

// Python says what went wrong last, and most others say it first.
std::string both_ends_of(std::string_view text) {
  text = trimmed(text);
  std::string start = printable_lines(text, kLinesShown);
  if (!start.ends_with("\n...")) return start;
  return start + '\n' + printable_lines(text.substr(text.find_last_of("\r\n") + 1), 1);
}

}  // namespace

RunResult judge_run(const ProcessResult& ended, std::span<const Answer> expected, Limits limits) {
  RunResult outcome = {.seconds = ended.cpu_seconds};
  std::tie(outcome.verdict, outcome.detail) = fate_of(ended, limits);
  std::string_view rest = ended.output;
  while (outcome.right < expected.size() && take_token(rest) == std::to_string(expected[outcome.right]))
    ++outcome.right;
  if (outcome.verdict == Verdict::kAC && (outcome.right < expected.size() || !take_token(rest).empty()))
    outcome.verdict = Verdict::kWA;

  const std::string_view output = trimmed(ended.output);
  outcome.printed = outcome.verdict <= Verdict::kWA ? parse_number<Answer>(output) : std::nullopt;
  if (outcome.verdict == Verdict::kAC) return outcome;
  if (outcome.verdict == Verdict::kWA && expected.size() == 1 && !outcome.printed) {
    const std::string answer = std::to_string(expected[0]);
    const std::size_t last_number = output.find_last_not_of("-0123456789") + 1;
    outcome.buried = output.substr(last_number) == answer || outcome.right == 1;
    for (rest = output; !rest.empty() && !outcome.buried;)
      outcome.buried = trimmed(take_line(rest)) == answer;
  }
  outcome.output = both_ends_of(output);
  outcome.errors = both_ends_of(ended.errors);
  return outcome;
}

std::string first_error_in(std::string_view output) {
  const std::size_t error =
      std::min({output.find("error:"), output.find("error["), output.find("undefined reference")});
  if (error == std::string_view::npos) return both_ends_of(output);
  return printable_lines(output.substr(output.rfind('\n', error) + 1), kLinesShown);
}

}  // namespace platemaze::internal
