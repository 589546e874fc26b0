#include "engine/generate/families.h"

#include "engine/kernel/kernel.h"

namespace platemaze::internal {
namespace {

// The open cells that moves east and south reach. One addition carries a cell to the end of its run.
Plate fill_forward(Plate from, Plate open) {
  Plate reached = 0;
  for (int row = 0; row < kSide; ++row) {
    reached = (from | reached | reached << kRowStride) & open;
    reached |= open & ~(reached + open);
  }
  return reached;
}

}  // namespace

// The climb table, with one more move away from the exit in each round. Such a move must be taken on the face
// that the climb is on, so faces are united only when stepping up.
Answer best_climb(const Puzzle& puzzle, int longest) {
  const Faces faces(puzzle);
  std::array<Plate, kAllPlates + 1> top = {kEntrance};
  std::array<std::array<Plate, kFaces>, kAllPlates + 1> reached{};
  for (int length = kShortestPath; length <= longest; length += kDetour) {
    for (PlateSet used = 1; used <= kAllPlates; ++used) {
      for (const int plate : Members(used)) {
        const Plate below = top[used ^ 1U << plate];
        for (Face face = face_of(plate, 0); face < face_of(plate, kTurns); ++face) {
          Plate& cells = reached[used][face];
          cells = fill_forward(below | cells >> 1 | cells >> kRowStride, faces[face]);
          top[used] |= cells;
        }
      }
    }
    if ((top[kAllPlates] & kExit) != 0) return length;
  }
  return kNoPath;
}

}  // namespace platemaze::internal
