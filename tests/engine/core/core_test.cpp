#include <gtest/gtest.h>

#include "engine/core/cube.h"
#include "engine/generate/random.h"
#include "engine/reference/reference.h"
#include "tests/support/data.h"

namespace platemaze::internal {
namespace {

TEST(Plate, TurnsClockwise) {
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) EXPECT_EQ(turned(cell_at(y, x)), cell_at(x, 4 - y));
  }
  EXPECT_EQ(turned(kOpenPlate), kOpenPlate);
}

TEST(FaceSet, TurnsEachFaceWithinItsPlate) {
  for (Face face = 0; face < kFaces; ++face) {
    for (int turns = 0; turns < kTurns; ++turns) {
      EXPECT_EQ(turned_faces(1U << face, turns), 1U << face_of(plate_of(face), (face + turns) % kTurns));
    }
  }
}

TEST(Cube, AgreesWithTheQueue) {
  Random random(1);
  int with_detours = 0;
  for (int i = 0; i < 20000; ++i) {
    const Puzzle puzzle = random_puzzle(random, density_of(0.55));
    const auto grids = reference::turned_grids(puzzle);
    const Answer expected = reference::distance(
        {grids[0].data(), grids[1].data(), grids[2].data(), grids[3].data(), grids[4].data()});
    ASSERT_EQ(answer_for(shortest_path(Cube(puzzle.plates))), expected) << puzzle;
    if (expected != kNoPath) {
      ASSERT_EQ(shortest_path(Cube(puzzle.plates), expected), kUnreached);
    }
    with_detours += expected > kShortestPath ? 1 : 0;
  }
  EXPECT_GT(with_detours, 100);
}

TEST(Kernel, AnUnknownOneIsRefused) {
  EXPECT_EQ(kernel_named("portable").name, "portable");
  EXPECT_THROW(kernel_named("mmx"), std::invalid_argument);
}

}  // namespace
}  // namespace platemaze::internal
