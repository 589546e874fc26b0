#include "io/measure/bench/timed_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engine/generate/random.h"
#include "engine/search/solve.h"
#include "io/base/os/process/signals.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/output.h"

namespace platemaze::internal {
namespace {

std::string word_number(std::string_view text, std::size_t index) {
  for (std::size_t i = 0; i < index; ++i) take_word(text);
  const std::string_view word = take_word(text);
  return word.empty() ? "nothing" : quoted_excerpt(word);
}

std::string failure_message(const RunResult& run, const ProcessResult& ended, const BenchInput::Part& part,
                            const BenchInput& input) {
  if (run.verdict != Verdict::kWA) {
    const std::string_view errors = without_outer_space(run.errors);
    return run.detail + (errors.empty() ? "" : ": " + printable(errors.substr(errors.rfind('\n') + 1), 200));
  }
  const std::string got = word_number(ended.output, run.right);
  if (run.right == part.answers.size()) return fmt::format("it printed {} after its last answer", got);
  const std::size_t index = part.first + run.right;
  const std::size_t original = index / input.copies();
  return fmt::format("expected {}, got {}, for {}puzzle {}: {}", part.answers[run.right], got,
                     index % input.copies() > 0 ? "a reordered and turned copy of " : "",
                     input.numbers.empty() ? original + 1 : input.numbers[original],
                     digits_of(input.puzzles()[index]));
}

}  // namespace

BenchInput::BenchInput(std::span<const Puzzle> puzzles, Batching batching, std::size_t batch_size,
                       std::size_t copies)
    : copies_(copies) {
  std::vector<Answer> answers(puzzles.size());
  solve(puzzles, answers);
  Random random(1);
  puzzles_.reserve(puzzles.size() * copies);
  for (const Puzzle& puzzle : puzzles) {
    for (std::size_t copy = 0; copy < copies; ++copy)
      puzzles_.push_back(copy == 0 ? puzzle : shuffled(puzzle, random));
  }
  for (std::size_t first = 0; first < puzzles_.size() || parts_.empty(); first += batch_size) {
    throw_if_interrupted();
    const std::size_t end = first + std::min(batch_size, puzzles_.size() - first);
    Part& part = parts_.emplace_back(Part{folder_.path() / std::to_string(first), first});
    Output file(part.path);
    file.write(header_for(end - first, batching));
    for (std::size_t i = first; i < end; ++i) {
      part.answers.push_back(answers[i / copies]);
      file.write(judge_text(puzzles_[i]));
    }
    file.commit();
  }
}

// A figure that was seen says more than a bound does.
void PeakMemory::add(const PeakMemory& other) {
  if (std::tuple(!other.is_bound, other.bytes) > std::tuple(!is_bound, bytes)) *this = other;
}

TimedRun& TimedRun::operator+=(const TimedRun& other) {
  timing = {timing.seconds + other.timing.seconds, timing.cpu_seconds + other.timing.cpu_seconds};
  memory.add(other.memory);
  return *this;
}

TimedRun run_timed(const Solver& solver, const BenchInput& input, const BenchInput::Part& part,
                   const Placement& placement, std::optional<double> seconds) {
  const Limits limits = limits_for_batch(solver, part.answers.size(), seconds);
  ProcessResult ended;
  const auto attempt = [&](const ProcessOptions& process) {
    ProcessResult ran = solver.run_placed(process, placement);
    // A run with small stacks only shows whether a ulimit is to blame.
    if (!process.launch.has_small_stacks) ended = ran;
    return ran;
  };
  const RunResult run =
      judge_with_retries(solver.name(), {.input_path = part.path, .limits = limits}, attempt,
                         [&](const ProcessResult& ran) { return judge_run(ran, part.answers, limits); });
  if (run.verdict != Verdict::kAC) {
    const std::string copies =
        fmt::format(" (it had {}, counting reordered and turned copies; --batch-size limits them)",
                    counted(part.answers.size(), "puzzle"));
    throw BenchFailure{run.verdict,
                       failure_message(run, ended, part, input) + (input.copies() > 1 ? copies : ""),
                       (part.first + run.right) / input.copies()};
  }
  return {{ended.wall_seconds, ended.cpu_seconds}, {ended.peak_bytes, ended.peak_is_bound}};
}

TimedRun run_timed(const Solver& solver, const BenchInput& input, const Placement& placement,
                   std::optional<double> seconds) {
  TimedRun total;
  for (const BenchInput::Part& part : input.parts())
    total += run_timed(solver, input, part, placement, seconds);
  return total;
}

}  // namespace platemaze::internal
