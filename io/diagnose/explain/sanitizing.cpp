#include "io/diagnose/explain/sanitizing.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/diagnose/explain/source_clues.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// The sanitizers slow a program, and hold freed memory back.
constexpr double kSlowdown = 10;
constexpr std::int64_t kMoreMegabytes = 1024;

// The library's own checks see an index that is wrong for a std::array, and still inside the object around
// it.
const Arguments& compiler_options() {
  static const Arguments options = split_command(
      "-g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all "
      "-D_GLIBCXX_ASSERTIONS");
  return options;
}

std::string_view line_after(std::string_view text, std::string_view sign) {
  const std::size_t at = text.find(sign);
  text.remove_prefix(at == std::string_view::npos ? text.size() : at + sign.size());
  return take_line(text);
}

// Addresses change from run to run, so a complaint ends before its first.
std::optional<std::string> complaint_in(std::string_view errors) {
  std::string_view complaint = line_after(errors, ": runtime error: ");
  if (complaint.empty() && !line_after(errors, "Assertion '").empty())
    return printable(fmt::format("the check '{}", line_after(errors, "Assertion '")), 120);
  if (complaint.empty()) complaint = line_after(errors, "ERROR: AddressSanitizer: ");
  if (complaint.empty() || complaint.starts_with("failed to") || complaint.starts_with("out of memory"))
    return std::nullopt;
  for (const std::string_view end : {" on ", " at pc", " 0x"})
    complaint = complaint.substr(0, complaint.find(end));
  return printable(complaint, 120);
}

// The first mention of one of the solver's own files, as in " main.cpp:12", is the innermost call.
std::optional<std::string> line_in(const std::string& errors, const Solver& solver) {
  const std::string text = '\n' + errors;
  std::size_t first = std::string::npos;
  std::optional<std::string> quoted;
  for (const SourceCopy& source : solver.sources()) {
    for (const char* before : {"\n", " ", "./"}) {
      const std::string mention = before + source.name.native() + ':';
      const std::size_t at = text.find(mention);
      if (at >= first) continue;
      const std::string_view rest = std::string_view(text).substr(at + mention.size());
      const auto line = parse_number<std::size_t>(rest.substr(0, rest.find_first_not_of(kDigits)));
      if (!line) continue;
      first = at;
      quoted = quote_line(source, *line);
    }
  }
  return quoted;
}

}  // namespace

Sanitized::Sanitized(const Judge& judge)
    : solver_(judge.solver.with(compiler_options(),
                                {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:color=never",
                                 "UBSAN_OPTIONS=print_stacktrace=1:color=never"})),
      judge_{solver_, judge.batching} {
  if (const auto failure = solver_.compile())
    throw SystemError("it cannot be built with the sanitizers: " + failure->summary);
}

Sanitized::Result Sanitized::run(std::span<const Puzzle> puzzles, const IsCancelled& is_cancelled) const {
  const Limits usual = limits_for_batch(solver_, puzzles.size());
  const Limits limits = {kSlowdown * usual.seconds, usual.megabytes + kMoreMegabytes};
  const ProcessResult ended = solver_.run(input_for(puzzles, judge_.batching), limits, is_cancelled);
  const auto complaint = ended.succeeded() ? std::nullopt : complaint_in(ended.errors);
  if (!complaint && !ended.succeeded() && ended.errors.find("Sanitizer") != std::string::npos)
    throw SystemError("the sanitizers cannot run here: " + printable(trimmed(ended.errors), 200));
  if (!complaint) return {{.seconds = ended.cpu_seconds}};
  return {{.verdict = Verdict::kRE,
           .seconds = ended.cpu_seconds,
           .detail = "the sanitizers report: " + *complaint},
          line_in(ended.errors, solver_)};
}

std::optional<FailedTest> Sanitized::run_tests(const TestPlan& plan) const {
  std::vector<RunResult> runs(tests_in_shard(plan));
  const auto hit =
      find_first(runs.size(), plan.threads, [&](std::uint64_t i, const IsCancelled& is_cancelled) {
        runs[i] = run({&plan.puzzles[index_of_test(plan, i)], 1}, is_cancelled).run;
        plan.on_progress(1);
        return runs[i].verdict == Verdict::kRE;
      });
  if (!hit) return std::nullopt;
  return FailedTest{index_of_test(plan, *hit) + 1, {plan.puzzles[index_of_test(plan, *hit)]}, runs[*hit]};
}

}  // namespace platemaze::internal
