#include "io/sets/select/quotas.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <tuple>

#include "engine/search/solve.h"
#include "engine/sets/symmetry.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {

// A run through one generator's puzzles. One that aims at an answer fills one quota, and any other fills them
// all.
struct Quotas::Pass {
  Generator generator;
  Range<Answer> answers;
  std::uint64_t next;          // the index of a puzzle
  std::uint64_t most_useless;  // it ends after so many useless puzzles in a row
  std::uint64_t useless = 0;
  std::uint64_t wanted = 0;
  bool is_out_of_effort = false;

  [[nodiscard]] bool is_over() const { return wanted == 0 || useless >= most_useless || is_out_of_effort; }
};

struct Quotas::Candidates {
  std::uint64_t first;
  std::vector<Puzzle> puzzles;  // none if breeding gave up
  std::vector<Answer> answers;
};

Quotas::Quotas(const Recipe& recipe, std::uint64_t each, Shard shard) : recipe_(recipe), each_(each) {
  if (recipe.density && !recipe.family) recipe_.family = Family::kRandom;
  const std::vector<Answer> answers =
      possible_answers(recipe_.family.value_or(Family::kRandom), *recipe.answers);
  longest_ = answers.back();
  // Puzzles with different answers are never copies, so no two shards can make the same one.
  for (std::uint64_t i = shard.begin(answers.size()); i < shard.end(answers.size()); ++i)
    counts_[answers[i]] = 0;
  // What is refused should be so before any work.
  if (recipe.family == Family::kFair) std::ignore = pass_for(longest_);
}

Quotas::Pass Quotas::pass_for(Answer first) const {
  // A family that gives only copies so often has no more to give.
  constexpr std::uint64_t kMostCopies = 1000;
  // Each answer has its own run of indices, so that its puzzles are unrelated to another's.
  constexpr int kIndexBits = 48;
  Recipe recipe = recipe_;
  const bool is_common = first == kNoPath || longest_ == kShortestPath;
  recipe.family = recipe_.family.value_or(is_common ? Family::kRandom : Family::kLong);
  const bool aims = aims_at_answers(*recipe.family);
  const Range<Answer> answers = {first, recipe_.family && !aims ? counts_.rbegin()->first : first};
  recipe.answers = aims ? std::optional(answers) : std::nullopt;
  Pass pass = {Generator(recipe), answers, aims ? static_cast<std::uint64_t>(first + 1) << kIndexBits : 0,
               aims ? kMostCopies : recipe.effort};
  for (const auto& [answer, count] : counts_) pass.wanted += answers.contains(answer) ? each_ : 0;
  return pass;
}

void Quotas::make(const Pass& pass, Candidates& candidates) {
  try {
    pass.generator.fill(candidates.first, candidates.puzzles);
  } catch (const OutOfEffort&) {
    candidates.puzzles.clear();
  }
  candidates.answers.resize(candidates.puzzles.size());
  solve(candidates.puzzles, candidates.answers);
}

Contents Quotas::accept(const Candidates& candidates, Pass& pass) {
  Contents kept;
  if (!pass.is_over()) pass.is_out_of_effort = candidates.puzzles.empty();
  for (std::size_t i = 0; i < candidates.puzzles.size() && !pass.is_over(); ++i) {
    const Answer answer = candidates.answers[i];
    ++pass.useless;
    if (!pass.answers.contains(answer) || counts_.at(answer) == each_ ||
        !seen_.insert(PuzzleSet::key_of(canonical_form(candidates.puzzles[i]))))
      continue;
    kept.puzzles.push_back(candidates.puzzles[i]);
    kept.claims.emplace_back(answer);
    ++counts_[answer];
    --pass.wanted;
    pass.useless = 0;
  }
  accepted_ += kept.size();
  return kept;
}

void Quotas::fill(ThreadPool& pool, Output& output, bool with_answers) {
  std::vector<Candidates> slots(pool.slots());
  Progress progress;
  for (auto quota = counts_.begin(); quota != counts_.end();) {
    Pass pass = pass_for(quota->first);
    std::atomic<bool> is_over = false;
    const auto source = [&](std::size_t slot, Wait /*wait*/) {
      slots[slot].first = pass.next;
      slots[slot].puzzles.resize(pass.generator.is_quick() ? kPuzzlesInBlock : 1);
      pass.next += slots[slot].puzzles.size();
      return is_over ? SourceStatus::kEnd : SourceStatus::kItem;
    };
    const auto work = [&](std::size_t slot) {
      if (!is_over) make(pass, slots[slot]);
    };
    const auto deliver = [&](std::size_t slot) {
      Contents kept = accept(slots[slot], pass);
      is_over = pass.is_over();
      if (!with_answers) kept.claims.clear();
      if (output.is_terminal()) progress.erase();
      output.hand_over(slot, std::move(kept));
      progress.update(accepted_,
                      static_cast<double>(accepted_) / static_cast<double>(each_ * counts_.size()));
    };
    pool.run_pipeline(source,
                      output.after({{false, work, "make"}, {true, deliver, "deliver"}}, pool.slots()));
    // A longer answer would be harder still.
    if (pass.is_out_of_effort && quota->first != kNoPath) return;
    quota = counts_.upper_bound(pass.answers.high);
  }
}

std::string shortfall_of(const std::map<Answer, std::uint64_t>& counts, std::uint64_t each) {
  std::string unfilled;
  for (auto quota = counts.begin(); quota != counts.end(); ++quota) {
    const auto& [answer, count] = *quota;
    const bool rest_are_empty =
        std::all_of(quota, counts.end(), [](const auto& later) { return later.second == 0; });
    if (rest_are_empty && std::next(quota) != counts.end()) {
      unfilled += fmt::format(", {} to {} have none", answer, counts.rbegin()->first);
      break;
    }
    if (count < each) unfilled += fmt::format(", {} has {}", answer, count);
  }
  return unfilled.empty()
             ? ""
             : fmt::format("not every answer has {}: {}", counted(each, "puzzle"), unfilled.substr(2));
}

}  // namespace platemaze::internal
