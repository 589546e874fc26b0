#include "io/check/experiments/wrong_solver.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace platemaze::internal {
namespace {

using Keeps = SolverModel::Keeps;

Cube on_layer(Plate cells, int layer) { return Cube({cells, 0, 0, 0, 0}).shifted(layer * kPlateCells); }

class WrongSolver {
 public:
  WrongSolver(const SolverModel& model, const Puzzle& puzzle)
      : model_(model),
        goal_(on_layer(model.goal, kTopLayer)),
        faces_per_plate_(model.flips ? 2 * kTurns : kTurns) {
    for (int plate = 0; plate < kSide; ++plate) {
      Plate face = model.read(puzzle.plates[plate]);
      for (int turn = 0; turn < kTurns; ++turn, face = model.turn(face)) {
        faces_[plate][turn] = on_layer(face, 0);
        faces_[plate][kTurns + turn] = on_layer(flipped(face), 0);
      }
    }
    floor_ = distance(Cube(kOpenPuzzle.plates), kUnreached);
  }

  Answer solve() {
    choose_plate(0, 0);
    for (const auto& [visit_time, length] : found_) {
      if (visit_time > last_failure_) best_ = std::min(best_.value_or(length), length);
    }
    return best_ && !failed_ ? model_.report(*best_) : model_.no_path;
  }

 private:
  [[nodiscard]] Cube face(int layer, int turn) const {
    return faces_[order_[layer]][turn].shifted(layer * kPlateCells);
  }

  void choose_plate(int layer, unsigned used) {
    if (layer == kSide) {
      if (!model_.tries_order(order_)) return;
      if (model_.turns_anew_at_each_visit) {
        keep(distance_turning_anew());
      } else {
        choose_turn(0, Cube(), Cube());
      }
      done_ = done_ || (best_ && model_.keeps == Keeps::kFirstOrderWithAPath);
      return;
    }
    for (int plate = 0; plate < kSide && !done_; ++plate) {
      order_[layer] = plate;
      if (model_.reuses_plates || (used >> plate & 1) == 0) choose_plate(layer + 1, used | 1U << plate);
    }
  }

  // `reached` is the flood of the layers so far. It only saves time, by showing dead prefixes.
  void choose_turn(int layer, Cube stack, Cube reached) {
    for (int turn = 0; turn < faces_per_plate_ && !done_; ++turn) {
      turns_[layer] = turn;
      Cube open = stack | face(layer, turn);
      const bool corner_closed = (layer == 0 && (on_layer(model_.checked_corner, 0) - open)) ||
                                 (layer == kTopLayer && model_.checks_goal && !(open & goal_));
      if (corner_closed) {
        if (model_.keeps == Keeps::kMinusOneIfAnyFails) keep(kUnreached);
      } else if (layer == kTopLayer) {
        if (!model_.checks_goal) open = open | goal_;
        const bool cuts = model_.keeps == Keeps::kShortest && model_.good_enough == 0 && best_;
        if (model_.tries_turns(turns_)) keep(distance(open, cuts ? *best_ : kUnreached));
      } else if (const Cube more = flooded(reached | Cube::entrance(), open);
                 layer == 0 || more != reached || is_affected_by_failure()) {
        choose_turn(layer + 1, open, more);
      }
    }
  }

  [[nodiscard]] Cube flooded(Cube reached, Cube open) const {
    for (Cube before; reached != before; reached = reached | (model_.moves(reached) & open)) before = reached;
    return reached;
  }

  [[nodiscard]] int distance(Cube open, int limit) const {
    Cube frontier = Cube::entrance();
    for (int moves = 0; frontier && moves < limit; ++moves) {
      if (frontier & goal_) return moves;
      open = open - frontier;
      frontier = model_.moves(frontier) & open;
    }
    return kUnreached;
  }

  // One search over all four turns of every layer, which keeps a turn only while it stays on the layer.
  [[nodiscard]] int distance_turning_anew() const {
    std::array<Cube, kTurns> open{};
    std::array<Cube, kTurns> frontier{};
    for (int turn = 0; turn < kTurns; ++turn) {
      for (int layer = 0; layer < kSide; ++layer) open[turn] = open[turn] | face(layer, turn);
      frontier[turn] = open[turn] & Cube::entrance();
    }
    for (int moves = 0;; ++moves) {
      const Cube any = frontier[0] | frontier[1] | frontier[2] | frontier[3];
      if (!any || any & goal_) return any ? moves : kUnreached;
      for (int turn = 0; turn < kTurns; ++turn) {
        open[turn] = open[turn] - frontier[turn];
        frontier[turn] =
            (frontier[turn].beside<kEast>() | frontier[turn].beside<kSouth>() | any.beside<kUp>()) &
            open[turn];
      }
    }
  }

  [[nodiscard]] bool is_affected_by_failure() const {
    return model_.keeps == Keeps::kMinusOneIfAnyFails || model_.keeps == Keeps::kMinusOneIfAnySearchFails ||
           model_.keeps == Keeps::kShortestSinceAFailure;
  }

  void keep(int length) {
    if (model_.keeps == Keeps::kShortestSinceAFailure) {
      if (length < model_.infinity) {
        found_.emplace_back(visit_time(), length);
      } else {
        last_failure_ = std::max(last_failure_, visit_time());
      }
      return;
    }
    if (length >= model_.infinity) {
      if (is_affected_by_failure()) done_ = failed_ = true;
      return;
    }
    const std::int64_t rank = rank_of(length);
    if (!best_ || rank < best_rank_) {
      best_ = length;
      best_rank_ = rank;
    }
    done_ = model_.keeps == Keeps::kShortest && model_.good_enough == 0 && length <= floor_;
  }

  // The solver ends up with the length that ranks lowest.
  [[nodiscard]] std::int64_t rank_of(int length) const {
    constexpr std::int64_t kAfterAnyVisit = std::int64_t{1} << 40;
    if (model_.keeps == Keeps::kFirst || length <= model_.good_enough) return visit_time();
    if (model_.keeps == Keeps::kLast) return -visit_time();
    return kAfterAnyVisit + (model_.keeps == Keeps::kLongest ? -length : length);
  }

  // When the solver would come to the present arrangement.
  [[nodiscard]] std::int64_t visit_time() const {
    constexpr int kDigitBits = 3;
    std::int64_t visit_time = 0;
    const auto append = [&](int digit) { visit_time = visit_time << kDigitBits | digit; };
    const bool interleaved = model_.sequence == SolverModel::Sequence::kTurnsEachPlateAsPlaced;
    for (int z = 0; z < kSide; ++z) {
      append(order_[z]);
      if (interleaved) append(turns_[z]);
    }
    for (int z = 0; z < kSide && !interleaved; ++z) {
      append(turns_[model_.sequence == SolverModel::Sequence::kTopTurnsFastest ? z : kTopLayer - z]);
    }
    return visit_time;
  }

  const SolverModel& model_;
  Cube goal_;
  int faces_per_plate_;
  std::array<std::array<Cube, std::size_t{2} * kTurns>, kSide> faces_{};
  int floor_;

  PerLayer order_{};
  PerLayer turns_{};
  std::optional<int> best_;
  std::int64_t best_rank_ = 0;
  std::vector<std::pair<std::int64_t, int>> found_;  // each length, after its visit time
  std::int64_t last_failure_ = -1;
  bool failed_ = false;
  bool done_ = false;
};

}  // namespace

Answer solve_with(const SolverModel& model, const Puzzle& puzzle) {
  return WrongSolver(model, puzzle).solve();
}

}  // namespace platemaze::internal
