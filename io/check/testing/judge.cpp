#include "io/check/testing/judge.h"

#include <algorithm>
#include <deque>

#include "engine/search/solve.h"
#include "io/base/os/process/signals.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

// Gives a stream a block at a time, solved and written as text. With a pool, its threads work some blocks
// ahead.
class PreparedBlocks {
 public:
  struct Block {
    std::vector<Puzzle> puzzles;
    std::vector<Answer> answers;
    std::string text;
    std::future<void> prepared;
  };

  // The header comes before the first block's text.
  PreparedBlocks(const TestStream& stream, std::string header, ThreadPool* pool)
      : stream_(stream),
        pool_(pool != nullptr && pool->threads() > 1 && stream.size() > kPreparedAtOnce ? pool : nullptr),
        ring_(pool_ != nullptr ? std::min(3 * pool_->threads(), kMostBlocks) : 1) {
    ring_[0].text = std::move(header);
  }
  PreparedBlocks(const PreparedBlocks&) = delete;

  ~PreparedBlocks() {
    for (const Block& block : ring_) {
      if (block.prepared.valid()) block.prepared.wait();
    }
  }

  // It lasts until the next call, and is empty at the end.
  const Block& next() {
    if (given_ == 0) {
      for (Block& block : ring_) start(block);
    } else {
      Block& used = ring_[(given_ - 1) % ring_.size()];
      used.text.clear();
      start(used);
    }
    Block& block = ring_[given_++ % ring_.size()];
    if (block.prepared.valid()) block.prepared.get();
    return block;
  }

 private:
  // This many fill the search's vectors, and a pipe.
  static constexpr std::uint64_t kPreparedAtOnce = 4096;
  // Breeding is slow, and Ctrl-C should not wait for a whole block.
  static constexpr std::size_t kMadeAtOnce = 256;
  // Each takes a megabyte. Long before this many are in use, the one thread that writes them sets the pace.
  static constexpr int kMostBlocks = 32;

  void start(Block& block) {
    block.puzzles.resize(std::min(kPreparedAtOnce, stream_.size() - started_));
    block.answers.resize(block.puzzles.size());
    const auto prepare = [this, &block, first = started_] {
      for (std::size_t done = 0; done < block.puzzles.size(); done += kMadeAtOnce) {
        throw_if_interrupted();
        stream_.fill(
            first + done,
            std::span(block.puzzles).subspan(done, std::min(kMadeAtOnce, block.puzzles.size() - done)));
      }
      solve(block.puzzles, block.answers);
      append_puzzles(block.text, kJudgeFormat, block.puzzles);
    };
    started_ += block.puzzles.size();
    if (pool_ == nullptr) return prepare();
    block.prepared = pool_->start(prepare);
  }

  const TestStream& stream_;
  ThreadPool* pool_;
  std::vector<Block> ring_;
  std::uint64_t given_ = 0;    // blocks
  std::uint64_t started_ = 0;  // puzzles
};

// One run's side of a stream: it writes the puzzles, and reads the answers. It holds only the answers that
// are still to come.
class Exchange {
 public:
  Exchange(const TestStream& stream, Batching batching, const StreamRun& how)
      : how_(how), size_(stream.size()), blocks_(stream, header_for(size_, batching), how.pool) {}

  std::string_view next_input() {
    const PreparedBlocks::Block& block = blocks_.next();
    if (how_.on_fed) how_.on_fed(block.puzzles, block.answers);
    awaited_.insert(awaited_.end(), block.answers.begin(), block.answers.end());
    return block.text;
  }

  // Returns whether the run should go on.
  bool take_output(std::string_view text) {
    constexpr std::size_t kLongestWord = 100;
    while (!is_wrong_ && !text.empty()) {
      if (word_.empty() && !awaited_.empty()) {
        std::string_view rest = text;
        if (take_answer_line(rest) == awaited_.front()) {
          text = rest;
          accept();
          continue;
        }
      }
      const bool is_space = text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r');
      if (!is_space) word_ += text[0];
      text.remove_prefix(1);
      if (word_.empty() || (!is_space && word_.size() < kLongestWord)) continue;
      is_wrong_ = awaited_.empty() || word_ != std::to_string(awaited_.front());
      if (!is_wrong_) accept();
    }
    ignored_bytes_ += text.size();
    return !is_wrong_ || (how_.to_the_end && ignored_bytes_ <= kMostOutput);
  }

  // Adds the answers to what is known from how the run ended. A crash may have cut the last word short.
  void judge(RunResult& result) {
    const bool was_stopped = !take_output("");
    if (result.verdict == Verdict::kAC) take_output(" ");
    if (was_stopped || (result.verdict == Verdict::kAC && (is_wrong_ || right_ < size_))) {
      result.verdict = Verdict::kWA;
      result.detail.clear();
    }
    result.right = right_;
    result.output = is_wrong_ ? printable(word_) : "";
  }

 private:
  void accept() {
    awaited_.pop_front();
    word_.clear();
    ++right_;
  }

  const StreamRun& how_;
  std::uint64_t size_;
  PreparedBlocks blocks_;
  std::uint64_t right_ = 0;
  std::deque<std::int8_t> awaited_;
  std::string word_;
  bool is_wrong_ = false;
  std::size_t ignored_bytes_ = 0;
};

ProcessOptions limits_for(const Solver& solver, std::uint64_t puzzles, const StreamRun& how) {
  constexpr double kPaceMargin = 4;
  const double one = solver.limits().seconds;
  if (how.seconds) return {.limits = limits_for_batch(solver, puzzles, how.seconds)};
  const auto count = static_cast<double>(puzzles);
  const double predicted = kPaceMargin * how.pace.value_or(kFastPace) * count;
  const double seconds = how.pace ? how.spare_seconds.value_or(2 * one) + predicted : one * (count + 1);
  return {.limits = limits_for_batch(solver, puzzles, seconds),
          .most_seconds_asleep = how.spare_seconds_asleep.value_or(1 + 2 * one) + predicted};
}

RunResult run_repeatedly(int times, FunctionRef<RunResult()> run) {
  RunResult result = run();
  while (--times > 0 && result.verdict == Verdict::kAC) result = run();
  return result;
}

}  // namespace

RunResult Judge::run(std::span<const Puzzle> puzzles, const IsCancelled& is_cancelled,
                     std::optional<double> seconds) const {
  const Limits limits = limits_for_batch(solver, puzzles.size(), seconds);
  if (puzzles.size() > 1)
    return run(TestStream({puzzles.begin(), puzzles.end()}),
               {.seconds = limits.seconds, .to_the_end = true, .is_cancelled = is_cancelled});
  // All that it printed for one puzzle is kept, to be shown.
  const std::array expected = {solve(puzzles[0])};
  const auto attempt = [&](ProcessOptions process) {
    process.input = source_of(header_for(1, batching) + judge_text(puzzles));
    return solver.run(std::move(process));
  };
  const auto judge = [&](const ProcessResult& ended) {
    return sanitizer ? sanitizer(ended, limits) : judge_run(ended, expected, limits);
  };
  return run_repeatedly(repeat, [&] {
    return judge_with_retries(solver.name(), {.limits = limits, .is_cancelled = is_cancelled}, attempt,
                              judge);
  });
}

RunResult Judge::run(const TestStream& stream, const StreamRun& how) const {
  ProcessOptions process = limits_for(solver, stream.size(), how);
  std::optional<Exchange> exchange;
  process.input = [&] { return exchange->next_input(); };
  process.delivery = stream.delivery;
  process.take_output = [&](std::string_view text) { return exchange->take_output(text) || sanitizer; };
  process.is_cancelled = how.is_cancelled;
  process.runs_alone = how.alone;
  const auto attempt = [&](const ProcessOptions& options) {
    exchange.emplace(stream, batching, how);
    return solver.run(options);
  };
  const auto judge = [&](const ProcessResult& ended) {
    if (sanitizer) return sanitizer(ended, process.limits);
    RunResult result = judge_run(ended, {}, process.limits);
    exchange->judge(result);
    if (result.verdict != Verdict::kAC) result.errors = printable_ends(ended.errors);
    return result;
  };
  return run_repeatedly(repeat, [&] { return judge_with_retries(solver.name(), process, attempt, judge); });
}

void try_idle_and_busy(std::uint64_t count, int threads,
                       FunctionRef<bool(bool alone, const IsCancelled& is_cancelled)> attempt) {
  find_first(count, threads, [&](std::uint64_t i, const IsCancelled& is_cancelled) {
    return attempt(i % (threads + 1) == 0, is_cancelled);
  });
}

}  // namespace platemaze::internal
