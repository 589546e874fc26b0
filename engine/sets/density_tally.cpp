// The puzzle of one seed and index only gains cells as the density rises, so its answer only falls: -1, then
// perhaps some long ones, then 12. Bisection finds where 12 begins. From there down, the puzzle is solved at
// each density until it has no path. All its other answers follow.

#include "engine/sets/density_tally.h"

#include <algorithm>
#include <mutex>

#include "engine/search/solve.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kBatchSize = Selection::kCapacity;

// One batch at every density. Each puzzle is held as the generator that draws its cells.
class DensityBatch {
 public:
  DensityBatch(std::span<const Density> densities, TakeTally take) : densities_(densities), take_(take) {}

  void tally(std::uint64_t seed, std::uint64_t first, std::size_t size) && {
    std::array<Random, kBatchSize> randoms;
    for (std::size_t i = 0; i < size; ++i) {
      randoms[i] = Random(seed, first + i);
      randoms[i].skip(1);  // the family draws its density first, even from a range of one
    }
    twelves_ = size;
    bisect(std::span(randoms).first(size), 0, densities_.size());
  }

 private:
  // These answer 12 from the density `high` on. They do not at `low`, unless `low` is 0.
  void bisect(std::span<Random> some, std::size_t low, std::size_t high) {
    if (low + 1 == high) return solve_at(low, some);
    const std::size_t middle = split_of(low, high);
    const Selection longer = best_kernel().without_twelve(Selection::all_of(draw(some, middle)));
    const std::size_t count = move_to_front(longer, some);
    bisect(some.first(count), middle, high);
    bisect(some.subspan(count), low, middle);
  }

  // Between the halfway point and the density where 12 most often begins, which takes fewer steps than
  // halving.
  [[nodiscard]] std::size_t split_of(std::size_t low, std::size_t high) const {
    const std::size_t usual = std::ranges::lower_bound(densities_, density_of(0.3)) - densities_.begin();
    return ((low + high) / 2 + std::clamp(usual, low + 1, high - 1)) / 2;
  }

  static std::size_t move_to_front(const Selection& chosen, std::span<Random> some) {
    std::array<bool, kBatchSize> is_chosen;
    std::fill_n(is_chosen.begin(), some.size(), false);
    for (const auto i : chosen) is_chosen[i] = true;
    std::size_t count = 0;
    for (std::size_t i = 0; i < some.size(); ++i) {
      std::swap(some[i], some[count]);
      count += is_chosen[i] ? 1 : 0;
    }
    return count;
  }

  // The densities come here from the highest down, each with the puzzles that answer 12 only above it.
  void solve_at(std::size_t density, std::span<const Random> joining) {
    std::ranges::copy(joining, waiting_.begin() + solvable_);
    twelves_ -= joining.size();
    const std::size_t size = solvable_ + joining.size();
    std::array<Answer, kBatchSize> room;
    const std::span answers = std::span(room).first(size);
    solve(draw(std::span(waiting_).first(size), density), answers);
    Tally tally;
    tally.add(answers);
    tally.add(kShortestPath, twelves_);
    tally.add(kNoPath, unsolvable_);
    take_(density, tally);

    solvable_ = 0;
    for (std::size_t i = 0; i < size; ++i) {
      waiting_[solvable_] = waiting_[i];
      solvable_ += answers[i] != kNoPath ? 1 : 0;
    }
    unsolvable_ += size - solvable_;
  }

  std::span<const Puzzle> draw(std::span<const Random> randoms, std::size_t density) {
    std::array<Density, kBatchSize> same;
    std::fill_n(same.begin(), randoms.size(), densities_[density]);
    const std::span drawn = std::span(puzzles_).first(randoms.size());
    best_kernel().draw_puzzles(randoms, same, drawn);
    return drawn;
  }

  std::span<const Density> densities_;
  TakeTally take_;
  // Each puzzle is counted in one of these three, by its answer at the last density that was solved.
  std::size_t twelves_ = 0;
  std::size_t solvable_ = 0;
  std::size_t unsolvable_ = 0;
  std::array<Random, kBatchSize> waiting_;  // the solvable ones
  std::array<Puzzle, kBatchSize> puzzles_;
};

}  // namespace

void tally_densities(std::uint64_t seed, std::span<const Density> densities, std::uint64_t begin,
                     std::uint64_t end, ThreadPool& pool, TakeTally take) {
  std::mutex mutex;
  const auto take_in_turn = [&](std::size_t density, const Tally& tally) {
    const std::scoped_lock lock(mutex);
    take(density, tally);
  };
  pool.for_each(begin == end ? 0 : (end - begin - 1) / kBatchSize + 1, [&](std::size_t number) {
    const std::uint64_t first = begin + number * kBatchSize;
    DensityBatch(densities, take_in_turn)
        .tally(seed, first, std::min<std::uint64_t>(kBatchSize, end - first));
  });
}

}  // namespace platemaze::internal
