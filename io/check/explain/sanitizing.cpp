#include "io/check/explain/sanitizing.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/os/files/input_file.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/check/explain/source_clues.h"
#include "io/runner/outline.h"

namespace platemaze::internal {
namespace {

// The sanitizers slow a program, and hold freed memory back.
constexpr double kSlowdown = 10;
constexpr std::int64_t kMoreMegabytes = 1024;

void add_options(Sanitizer sanitizer, Limits limits, RunOptions& options) {
  options.seconds = kSlowdown * limits.seconds;
  options.megabytes = limits.megabytes + kMoreMegabytes;
  // Older runtimes fail or loop under the wider address randomisation of newer kernels.
  options.fixes_addresses = true;
  if (sanitizer == Sanitizer::kThreads) {
    options.compiler_options = split_command("-g -O1 -fsanitize=thread");
    options.settings = {"TSAN_OPTIONS=halt_on_error=1:report_thread_leaks=0:detect_deadlocks=0:color=never"};
    return;
  }
  // The library's own checks see an index that is wrong for a std::array, and still inside the object around
  // it.
  options.compiler_options = split_command(
      "-g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all "
      "-D_GLIBCXX_ASSERTIONS");
  options.settings = {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:color=never",
                      "UBSAN_OPTIONS=print_stacktrace=1:color=never"};
}

std::string_view line_after(std::string_view text, std::string_view sign) {
  const std::size_t at = text.find(sign);
  text.remove_prefix(at == std::string_view::npos ? text.size() : at + sign.size());
  return take_line(text);
}

// Addresses change from run to run, so a diagnostic ends before its first.
std::optional<std::string> diagnostic_in(std::string_view errors) {
  std::string_view diagnostic = line_after(errors, ": runtime error: ");
  if (diagnostic.empty() && !line_after(errors, "Assertion '").empty())
    return printable(fmt::format("the check '{}", line_after(errors, "Assertion '")), 120);
  if (diagnostic.empty()) diagnostic = line_after(errors, "ERROR: AddressSanitizer: ");
  if (diagnostic.empty()) diagnostic = line_after(errors, "WARNING: ThreadSanitizer: ");
  if (diagnostic.empty() || diagnostic.starts_with("failed to") || diagnostic.starts_with("out of memory"))
    return std::nullopt;
  for (const std::string_view end : {" on ", " at pc", " 0x", " (pid="})
    diagnostic = diagnostic.substr(0, diagnostic.find(end));
  return printable(diagnostic, 120);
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

RunResult judge_sanitized_run(const ProcessResult& ended, Limits limits, const Solver& solver) {
  if (ended.succeeded())
    return {.seconds = ended.cpu_seconds,
            .wall_seconds = ended.wall_seconds,
            .peak_bytes = ended.peak_bytes,
            .share_of_output = ended.share_of_output};
  RunResult run = judge_run(ended, {}, limits);
  run.output = run.errors = "";
  run.exited = false;
  if (const auto diagnostic = diagnostic_in(ended.errors)) {
    run.verdict = Verdict::kRE;
    run.sanitizer_error = contains(ended.errors, "WARNING: ThreadSanitizer: data race (")
                              ? SanitizerError::kDataRace
                              : SanitizerError::kOther;
    run.detail = "the sanitizers report: " + *diagnostic;
    run.source_line = line_in(ended.errors, solver);
  } else if (contains(ended.errors, "Sanitizer") && !contains(ended.errors, "DEADLYSIGNAL")) {
    throw SystemError("the sanitizers cannot run here: " + printable(trimmed(ended.errors), 200));
  }
  return run;
}

std::string bytes_of_program(const Solver& solver) {
  return is_readable_file(solver.program()) ? read_start_of(solver.program(), 64 * kMebibyte) : "";
}

}  // namespace

std::vector<Sanitizer> sanitizers_for(const Judge& judge) {
  const Solver& solver = judge.solver;
  if (solver.language() == nullptr || !solver.language()->takes_gcc_options) return {};
  const bool starts_threads =
      contains_any(bytes_of_program(solver),
                   {"pthread_create", "_M_start_thread", "thrd_create", "GOMP_parallel", "libtbb"});
  return judge.batching != Batching::kOff && starts_threads
             ? std::vector{Sanitizer::kThreads, Sanitizer::kMemory}
             : std::vector{Sanitizer::kMemory};
}

SystemError unfinished_error(const RunResult& run) {
  return SystemError{"its build with the sanitizers did not finish: " + run.detail};
}

// ThreadSanitizer cannot see how these order accesses. The built programs show most of them, however the
// source spells them. Only Clang's has the name of a fence whether it uses one or not.
std::optional<std::string_view> SanitizedSolver::unsupported_feature() const {
  if (sanitizer_ != Sanitizer::kThreads) return std::nullopt;
  const std::string plain = bytes_of_program(plain_);
  if (contains_any(plain, {"GOMP_", "__kmpc_"})) return "OpenMP";
  if (contains(plain, "libtbb")) return "oneTBB";
  if (contains_any(plain, {"thrd_create", "mtx_lock"})) return "C11 threads";
  if (contains_any(plain, {"_clocklock", "_clockrdlock", "_clockwrlock", "_timedlock", "_timedrdlock",
                           "_timedwrlock", "sem_clockwait", "_clockjoin"}))
    return "timed locks";
  const std::string checked = bytes_of_program(solver_);
  const bool is_by_gcc = contains(checked, "libtsan.so");
  const auto has_fence = [&](const SourceCopy& source) {
    return code_has_any(source.text, {"mfence", "sfence", "xchg"}) ||
           (!is_by_gcc && code_has_any(source.text, {"thread_fence", "__sync_synchronize"}));
  };
  if ((is_by_gcc && contains(checked, "__tsan_atomic_thread_fence")) ||
      std::ranges::any_of(solver_.sources(), has_fence))
    return "fences";
  return std::nullopt;
}

SanitizedSolver::SanitizedSolver(const Judge& judge, Sanitizer sanitizer)
    : plain_(judge.solver),
      sanitizer_(sanitizer),
      solver_(judge.solver.with(
          [&](RunOptions& options) { add_options(sanitizer, judge.solver.limits(), options); })),
      judge_{solver_, judge.batching, 1, [this](const ProcessResult& ended, Limits limits) {
               return judge_sanitized_run(ended, limits, solver_);
             }} {
  if (const auto failure = solver_.compile())
    throw SystemError("it cannot be built with the sanitizers: " + failure->summary);
}

}  // namespace platemaze::internal
