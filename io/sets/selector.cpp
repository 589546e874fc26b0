#include "io/sets/selector.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/sets/symmetry.h"
#include "io/os/terminal/terminal.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

static Claim claim_of(const Batch& batch, std::size_t index) {
  return batch.claims.empty() ? Claim() : batch.claims[index];
}

Selector::Selector(const Filters& filters, AnswersToWrite answers, const Format& format, Output& output,
                   SearchContext context, std::size_t slots)
    : filters_(filters),
      answers_(answers),
      format_(format),
      context_(context),
      output_(output, format),
      candidates_(slots) {
  if (filters.unique) seen_.emplace();
  if (filters.sample) sample_.emplace(*filters.sample, filters.seed);
}

// From here on, the batch's `puzzles` are those that have passed so far, and its `claims` are the answers
// to write with them, if there are any.
void Selector::work(StreamedBatch& batch) {
  batch.drop_damaged();
  const bool writes_true_answers = answers_ == AnswersToWrite::kTrue && !sample_;
  if (filters_.answers || writes_true_answers) batch.solve(context_);
  if (writes_true_answers) batch.claims.assign(batch.answers.begin(), batch.answers.end());
  if (std::ranges::none_of(batch.claims, &Claim::has_value)) batch.claims.clear();
  if (filters_.answers) keep_wanted_answers(batch);
  if (filters_.canonical) std::ranges::transform(batch.puzzles, batch.puzzles.begin(), canonical_form);
  if (!seen_ && !sample_ && batch.claims.empty()) return append_puzzles(batch.text, format_, batch.puzzles);

  std::vector<Candidate>& candidates = candidates_[batch.slot];
  candidates.clear();
  for (std::size_t i = 0; i < batch.puzzles.size(); ++i) {
    const Puzzle& puzzle = batch.puzzles[i];
    if (!sample_) format_.append(batch.text, puzzle, claim_of(batch, i));
    if (seen_)
      candidates.push_back(
          {PuzzleSet::key_of(filters_.canonical ? puzzle : canonical_form(puzzle)), batch.text.size()});
  }
}

void Selector::deliver(const StreamedBatch& batch) {
  constexpr std::size_t kAhead = 16;
  if (left_out_.empty()) left_out_ = batch.left_out;
  if (!seen_ && !sample_ && format_.holds_answers) {
    written_ += batch.puzzles.size();
    return output_.write(batch.text);
  }
  const std::vector<Candidate>& candidates = candidates_[batch.slot];
  const std::string_view text = batch.text;
  std::size_t unwritten = 0;
  for (std::size_t i = 0; i < batch.puzzles.size(); ++i) {
    if (seen_ && i + kAhead < candidates.size()) seen_->prefetch(candidates[i + kAhead].key);
    if (seen_ && !seen_->insert(candidates[i].key)) {
      const std::size_t start = i == 0 ? 0 : candidates[i - 1].text_end;
      if (start > unwritten) output_.write(text.substr(unwritten, start - unwritten));
      unwritten = candidates[i].text_end;
    } else if (sample_) {
      if (Claimed* const place = sample_->offer()) *place = {batch.puzzles[i], claim_of(batch, i)};
    } else {
      count(claim_of(batch, i));
    }
  }
  output_.write(text.substr(unwritten));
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

void Selector::keep_wanted_answers(StreamedBatch& batch) const {
  const auto is_wanted = [wanted = *filters_.answers](Answer answer) { return wanted.contains(answer); };
  if (std::ranges::all_of(batch.answers, is_wanted)) return;
  const auto keep = [&](auto& items) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (is_wanted(batch.answers[i])) items[kept++] = items[i];
    }
    return kept;
  };
  batch.puzzles = batch.puzzles.first(keep(batch.puzzles));
  batch.claims.resize(keep(batch.claims));
}

void Selector::count(const Claim& claim) {
  ++written_;
  if (claim && !format_.holds_answers) ++claims_lost_;
}

void Selector::write_sample(const std::vector<Claimed>& sample) {
  std::vector<Answer> solved;
  if (answers_ == AnswersToWrite::kTrue) {
    std::vector<Puzzle> puzzles(sample.size());
    std::ranges::transform(sample, puzzles.begin(), &Claimed::puzzle);
    solved.resize(puzzles.size());
    solve(puzzles, solved, context_);
  }
  std::string text;
  for (std::size_t i = 0; i < sample.size(); ++i, text.clear()) {
    format_.append(text, sample[i].puzzle, solved.empty() ? sample[i].claim : solved[i]);
    output_.write(text);
    count(sample[i].claim);
  }
}

}  // namespace platemaze::internal
