#include "io/sets/selector.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/sets/symmetry.h"
#include "io/os/terminal/terminal.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

// Keeps those whose index passes the test.
template <class Test>
static void keep_if(Contents& contents, Test is_kept) {
  const auto keep = [&](auto& items) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[kept] = items[i];
      kept += is_kept(i) ? 1 : 0;
    }
    items.resize(kept);
    // A few that wait for their block to fill should not keep the room of a whole batch.
    if (kept < items.capacity() / 2) items.shrink_to_fit();
  };
  keep(contents.puzzles);
  keep(contents.claims);
}

Selector::Selector(const Filters& filters, AnswersToWrite answers, const Format& format, Output& output,
                   SearchContext context, const ThreadPool& pool)
    : filters_(filters),
      answers_(answers),
      format_(format),
      context_(context),
      output_(output),
      passed_(pool.slots()) {
  if (filters.unique) copies_ = std::make_unique<CopyFinder>(pool);
  if (filters.sample) sample_.emplace(*filters.sample, filters.seed);
}

StreamJob Selector::job() {
  StreamJob job = {[this](StreamedBatch& batch) { work(batch); },
                   [this](StreamedBatch& batch) { deliver(batch); },
                   {},
                   output_.stages(passed_.size())};
  if (!copies_) return job;
  job.before_delivery = copies_->stages();
  job.before_delivery.push_back({false,
                                 [this](std::size_t slot) {
                                   keep_if(passed_[slot],
                                           [&](std::size_t i) { return !copies_->is_copy(slot, i); });
                                 },
                                 "drop copies"});
  return job;
}

void Selector::work(StreamedBatch& batch) {
  batch.drop_damaged();
  const bool writes_true_answers = answers_ == AnswersToWrite::kTrue && !sample_;
  if (filters_.answers || writes_true_answers) batch.solve(context_);
  Contents& passed = passed_[batch.slot] = {.puzzles = {batch.puzzles.begin(), batch.puzzles.end()}};
  if (writes_true_answers) {
    passed.claims.assign(batch.answers.begin(), batch.answers.end());
  } else if (std::ranges::any_of(batch.claims, &Claim::has_value)) {
    passed.claims = batch.claims;
  }
  if (filters_.answers)
    keep_if(passed, [&](std::size_t i) { return filters_.answers->contains(batch.answers[i]); });
  if (filters_.canonical) std::ranges::transform(passed.puzzles, passed.puzzles.begin(), canonical_form);
  if (copies_) copies_->deal(batch.slot, passed.puzzles, filters_.canonical);
}

void Selector::deliver(const StreamedBatch& batch) {
  if (left_out_.empty()) left_out_ = batch.left_out;
  Contents& passed = passed_[batch.slot];
  if (!sample_) {
    count(passed);
    return output_.hand_over(batch.slot, std::move(passed));
  }
  for (std::size_t i = 0; i < passed.size(); ++i) {
    if (Claimed* const place = sample_->offer())
      *place = {passed.puzzles[i], passed.claims.empty() ? Claim() : passed.claims[i]};
  }
}

std::uint64_t Selector::finish() {
  if (sample_) write_sample(sample_->take());
  output_.commit();
  if (claims_lost_ > 0)
    tell_user(fmt::format("{} holds only cells, so it lacks the input's {}", format_.name,
                          counted(claims_lost_, "answer")));
  if (!left_out_.empty())
    tell_user(fmt::format("only cells and answers are written, so the input's {} is left out",
                          quoted_excerpt(left_out_)));
  return written_;
}

void Selector::count(const Contents& contents) {
  written_ += contents.size();
  if (!format_.holds_answers) claims_lost_ += std::ranges::count_if(contents.claims, &Claim::has_value);
}

void Selector::write_sample(const std::vector<Claimed>& sample) {
  for (std::size_t first = 0; first < sample.size(); first += kPuzzlesInBlock) {
    Contents block;
    for (const auto& [puzzle, claim] :
         std::span(sample).subspan(first, std::min<std::size_t>(kPuzzlesInBlock, sample.size() - first))) {
      block.puzzles.push_back(puzzle);
      block.claims.push_back(claim);
    }
    if (answers_ == AnswersToWrite::kTrue) {
      std::vector<Answer> solved(block.size());
      solve(block.puzzles, solved, context_);
      block.claims.assign(solved.begin(), solved.end());
    }
    count(block);
    output_.write(std::move(block));
  }
}

}  // namespace platemaze::internal
