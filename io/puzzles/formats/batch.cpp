#include "io/puzzles/formats/batch.h"

#include <utility>

namespace platemaze::internal {

void Batch::unpack(Tokens& tokens) {
  if (runs.size() == 1 && runs[0].count == size && runs[0].first_row % kSide == 0) {
    puzzles = tokens.puzzles_in_place(runs[0].first_row, size);
    return;
  }
  copies.resize(size);
  puzzles = copies;
  if (held_over) puzzles[0] = *held_over;
  for (const Damage& damage : damaged) puzzles[index_of(damage)] = {};
  for (const Run& run : runs) tokens.copy_puzzles(run.first_row, puzzles.subspan(run.index, run.count));
}

void Batch::keep_only(Range<std::uint64_t> numbers) {
  if (numbers.low <= first_number && last_number() <= numbers.high) return;
  const std::size_t end = std::clamp(numbers.high, first_number - 1, last_number()) + 1 - first_number;
  const std::size_t begin = std::clamp(numbers.low, first_number, first_number + end) - first_number;
  puzzles = puzzles.subspan(begin, end - begin);
  if (!claims.empty()) {
    claims.resize(end);
    claims.erase(claims.begin(), claims.begin() + begin);
  }
  std::erase_if(damaged, [&](const Damage& damage) { return !numbers.contains(damage.puzzle); });
  first_number += begin;
  size = end - begin;
}

void Batch::drop_damaged() {
  if (damaged.empty()) return;
  std::size_t kept = 0;
  auto damage = damaged.begin();
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    if (damage != damaged.end() && index_of(*damage) == i) {
      ++damage;
      continue;
    }
    if (!claims.empty()) claims[kept] = claims[i];
    puzzles[kept++] = puzzles[i];
  }
  puzzles = puzzles.first(kept);
  if (!claims.empty()) claims.resize(kept);
}

void RowRuns::begin_chunk(Tokens& tokens, Batch& batch) {
  tokens_ = &tokens;
  batch_ = &batch;
  batch.held_over = std::exchange(held_, std::nullopt);
  batch.size = batch.held_over ? 1 : 0;
  batch.first_number = next_number_ - batch.size;
  batch.claims.clear();
  batch.damaged.clear();
  batch.runs.clear();
  next_row_ = Tokens::kHeadroom;
  for (int i = 0; i < filled_ && !damage_; ++i) tokens.set_row(next_row_ - filled_ + i, carried_[i]);
}

void RowRuns::carry_over() {
  for (int i = 0; i < filled_ && !damage_; ++i) carried_[i] = tokens_->row(next_row_ - filled_ + i);
  if (!can_claim_last() || last_is_claimed()) return;
  if (batch_->runs.empty()) {
    held_ = std::exchange(batch_->held_over, std::nullopt);
  } else {
    Batch::Run& run = batch_->runs.back();
    tokens_->copy_puzzles(run.first_row + --run.count * kPuzzleRows, {&held_.emplace(), 1});
  }
  --batch_->size;
}

void RowRuns::add(std::size_t rows) {
  next_row_ += rows;
  rows += filled_;
  if (damage_ && rows >= kPuzzleRows) {
    batch_->damaged.push_back(*std::exchange(damage_, std::nullopt));
    ++batch_->size;
    ++next_number_;
    rows -= kPuzzleRows;
  }
  if (rows >= kPuzzleRows) {
    const Batch::Run run = {batch_->size, next_row_ - rows, rows / kPuzzleRows};
    Batch::Run* last = batch_->runs.empty() ? nullptr : &batch_->runs.back();
    if (last != nullptr && last->index + last->count == run.index &&
        last->first_row + last->count * kPuzzleRows == run.first_row) {
      last->count += run.count;
    } else {
      batch_->runs.push_back(run);
    }
    batch_->size += run.count;
    next_number_ += run.count;
  }
  filled_ = static_cast<int>(rows % kPuzzleRows);
}

void RowRuns::add_damaged(Damage damage, int rows) {
  if (!damage_) damage_ = std::move(damage);
  filled_ += rows;
  add(0);
}

void RowRuns::add_to_damage(const std::string& cause) {
  if (damage_) damage_->cause += "; also, " + cause;
}

void RowRuns::claim(std::int64_t answer) {
  claimed_ = next_number_;
  if (!can_claim_last()) return;
  batch_->claims.resize(batch_->size);
  batch_->claims.back() = answer;
}

// A damaged puzzle is not held back for its claim, so it may be in an earlier batch.
bool RowRuns::can_claim_last() const {
  const bool is_damaged = !batch_->damaged.empty() && batch_->damaged.back().puzzle + 1 == next_number_;
  return with_claims_ && batch_->size > 0 && !is_damaged;
}

}  // namespace platemaze::internal
