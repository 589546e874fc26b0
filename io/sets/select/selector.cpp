#include "io/sets/select/selector.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/sets/puzzle_set.h"
#include "engine/sets/symmetry.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/text/columns.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {

// With several lanes for each thread, one seldom waits for another. But each is a stage that every batch must
// pass.
static std::size_t lanes_for(int threads) {
  constexpr std::size_t kMostLanes = 128;
  return threads == 1 ? 1 : std::min(std::bit_ceil(std::size_t{4} * threads), kMostLanes);
}

// Finds the puzzles of a stream that are copies of earlier ones. That needs input order, but only among
// puzzles that could be copies. So they are partitioned into lanes by their hashes, and each lane is an
// in-order stage of its own.
class CopyFinder {
 public:
  explicit CopyFinder(const ThreadPool& pool)
      : lanes_(lanes_for(pool.threads())), keys_(pool.slots(), {std::vector<std::vector<Entry>>(lanes_)}) {}

  // Any thread may call this, before the stages run.
  void partition(std::size_t slot, std::span<const Puzzle> puzzles, bool are_canonical) {
    BatchKeys& keys = keys_[slot];
    for (std::vector<Entry>& lane : keys.lanes) lane.clear();
    keys.is_copy.assign(puzzles.size(), 0);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      const PuzzleSet::Key key = PuzzleSet::key_of(are_canonical ? puzzles[i] : canonical_form(puzzles[i]));
      keys.lanes[PuzzleSet::lane_of(key, lanes_)].push_back({key, i});
    }
  }

  std::vector<PipelineStage> stages() {
    std::vector<PipelineStage> stages;
    for (std::size_t lane = 0; lane < lanes_; ++lane)
      stages.push_back(
          {true, [this, lane](std::size_t slot) { look_up(keys_[slot], lane); }, "look up", true});
    return stages;
  }

  // The answer is known once the stages have run.
  [[nodiscard]] bool is_copy(std::size_t slot, std::size_t index) const {
    return keys_[slot].is_copy[index] != 0;
  }

 private:
  struct Entry {
    PuzzleSet::Key key;
    std::size_t index;  // in its batch
  };
  struct BatchKeys {
    std::vector<std::vector<Entry>> lanes;
    std::vector<char> is_copy;
  };

  void look_up(BatchKeys& keys, std::size_t lane) {
    constexpr std::size_t kAhead = 16;
    const std::vector<Entry>& entries = keys.lanes[lane];
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (i + kAhead < entries.size()) seen_.prefetch(entries[i + kAhead].key);
      if (!seen_.insert(entries[i].key)) keys.is_copy[entries[i].index] = 1;
    }
  }

  std::size_t lanes_;
  std::vector<BatchKeys> keys_;  // by slot
  PuzzleSet seen_;
};

// Keeps those whose index passes the test.
template <class Passed, class Test>
static void keep_if(Passed& passed, Test is_kept) {
  std::vector<std::uint8_t> marks(passed.size());
  for (std::size_t i = 0; i < marks.size(); ++i) marks[i] = is_kept(i) ? 1 : 0;
  const auto keep = [&](auto& items) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[kept] = items[i];
      kept += marks[i];
    }
    items.resize(kept);
    // A few that wait for their block to fill should not keep the room of a whole batch.
    if (kept < items.capacity() / 2) items.shrink_to_fit();
  };
  keep(passed.puzzles);
  keep(passed.claims);
  keep(passed.answers);
}

Selector::Selector(const Filters& filters, AnswersToWrite answers, const Format& format, Output& output,
                   SearchContext context, ThreadPool& pool)
    : filters_(filters),
      answers_(answers),
      format_(format),
      context_(context),
      output_(output),
      pool_(pool),
      passed_(pool.slots()) {
  if (filters.unique) copies_ = std::make_unique<CopyFinder>(pool);
  if (filters.sample) sample_.emplace(*filters.sample, filters.seed);
  if (filters.shuffle) shuffler_.emplace(filters.seed);
}

Selector::~Selector() = default;

StreamJob Selector::job() {
  StreamJob job = {.work = [this](StreamedBatch& batch) { work(batch); },
                   .deliver = [this](StreamedBatch& batch) { deliver(batch); },
                   .after_delivery = output_.stages(passed_.size())};
  if (!copies_) return job;
  job.before_delivery = copies_->stages();
  const auto drop_copies = [this](std::size_t slot) {
    keep_if(passed_[slot], [&](std::size_t i) { return !copies_->is_copy(slot, i); });
  };
  job.before_delivery.push_back({false, drop_copies, "drop copies"});
  return job;
}

// Unless a test needs the answers, puzzles that are held back wait, since few of them may be kept.
bool Selector::solves_while_reading() const {
  return filters_.answers || filters_.each || (answers_ == AnswersToWrite::kTrue && !holds_back());
}

void Selector::add_answers(Passed& passed) const {
  passed.answers.resize(passed.size());
  solve(passed.puzzles, passed.answers, context_);
  if (answers_ == AnswersToWrite::kTrue) passed.claims.assign(passed.answers.begin(), passed.answers.end());
}

void Selector::work(StreamedBatch& batch) {
  batch.drop_damaged();
  Passed& passed = passed_[batch.slot] = {{.puzzles = {batch.puzzles.begin(), batch.puzzles.end()}}};
  if (std::ranges::any_of(batch.claims, &Claim::has_value)) passed.claims = batch.claims;
  if (const auto part = filters_.part) {
    keep_if(passed, [&](std::size_t i) {
      const double split_key = split_key_of(passed.puzzles[i], filters_.part_seed);
      return split_key >= part->low && split_key < part->high;
    });
  }
  if (solves_while_reading()) add_answers(passed);
  if (filters_.answers)
    keep_if(passed, [&](std::size_t i) { return filters_.answers->contains(passed.answers[i]); });
  if (filters_.canonical) std::ranges::transform(passed.puzzles, passed.puzzles.begin(), canonical_form);
  if (copies_) copies_->partition(batch.slot, passed.puzzles, filters_.canonical);
}

void Selector::deliver(const StreamedBatch& batch) {
  for (const std::string& name : batch.left_out) {
    if (left_out_.size() < Tokens::kMostLeftOut && std::ranges::count(left_out_, name) == 0)
      left_out_.push_back(name);
  }
  Passed& passed = passed_[batch.slot];
  if (filters_.each && !filters_.each_is_random)
    keep_if(passed, [&](std::size_t i) { return ++offered_[passed.answers[i]] <= *filters_.each; });
  if (!holds_back()) {
    count(passed);
    return output_.hand_over(batch.slot, std::move(passed));
  }
  for (std::size_t i = 0; i < passed.size(); ++i) {
    const PuzzleWithClaim item(passed.puzzles[i], passed.claims.empty() ? Claim() : passed.claims[i]);
    filters_.each_is_random ? hold_for(passed.answers[i], item) : hold(item);
  }
}

void Selector::hold_for(Answer answer, const PuzzleWithClaim& item) {
  if (offered_[answer]++ == 0)
    samples_by_answer_.try_emplace(answer, *filters_.each, Random(filters_.seed, answer + 1).next());
  if (Numbered* const place = samples_by_answer_.at(answer).offer()) *place = {next_number_++, item};
}

// The item goes to the first of the later steps that is still open.
void Selector::hold(const PuzzleWithClaim& item) {
  if (sample_) {
    if (PuzzleWithClaim* const place = sample_->offer()) *place = item;
  } else if (shuffler_) {
    shuffler_->add(item);
  } else {
    held_.push_back(item);
  }
}

void Selector::write_held() {
  std::vector<Numbered> winners;
  for (auto& [answer, sample] : std::exchange(samples_by_answer_, {}))
    std::ranges::copy(sample.take(), std::back_inserter(winners));
  std::ranges::sort(winners, {}, &Numbered::number);
  for (const Numbered& winner : winners) hold(winner.item);
  if (sample_) {
    for (const PuzzleWithClaim& item : std::exchange(sample_, std::nullopt)->take()) hold(item);
  }

  std::size_t next = 0;
  const auto source = [&](std::size_t slot, Wait /*wait*/) {
    if (next == held_.size() && shuffler_) {
      held_ = shuffler_->take();
      next = 0;
    }
    Passed& block = passed_[slot] = {};
    for (; next < held_.size() && block.size() < kPuzzlesInBlock; ++next) {
      block.puzzles.push_back(held_[next].puzzle);
      block.claims.push_back(held_[next].claim());
    }
    return block.size() == 0 ? SourceStatus::kEnd : SourceStatus::kItem;
  };
  const auto solve_late = [&](std::size_t slot) {
    if (answers_ == AnswersToWrite::kTrue && !solves_while_reading()) add_answers(passed_[slot]);
  };
  const auto hand_over = [&](std::size_t slot) {
    count(passed_[slot]);
    output_.hand_over(slot, std::move(passed_[slot]));
  };
  pool_.run_pipeline(
      source, output_.after({{false, solve_late, "solve"}, {true, hand_over, "deliver"}}, pool_.slots()));
}

std::uint64_t Selector::finish() {
  if (holds_back()) write_held();
  if (claims_lost_ > 0)
    tell_user(fmt::format("the {} format holds only cells, so the output lacks the input's {}", format_.name,
                          counted(claims_lost_, "answer")));
  if (!left_out_.empty())
    tell_user(fmt::format("the input's {} {} left out of the output{}", list_of_names(left_out_),
                          left_out_.size() == 1 ? "is" : "are", advice_on_left_out(left_out_)));
  return written_;
}

void Selector::count(const Contents& contents) {
  written_ += contents.size();
  if (!format_.holds_answers) claims_lost_ += std::ranges::count_if(contents.claims, &Claim::has_value);
}

}  // namespace platemaze::internal
