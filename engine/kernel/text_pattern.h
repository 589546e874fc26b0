#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/core/plate.h"

namespace platemaze::internal {

// Text that holds one plate or five, and differs from a sample only in its cells. A cell is a byte whose
// lowest bit says whether it is open.
struct TextPattern {
  static constexpr std::size_t kLongest = 512;
  static constexpr std::size_t kWidestVector = 64;
  static constexpr std::size_t kWindow = 16;
  static constexpr int kMostWindows = 4;

  // Brings a plate's cells to the places of their bits in a Plate. Each half of those 32 places is filled
  // from windows of text that follow one another.
  struct Gather {
    std::array<std::uint16_t, kPlateCells> offsets;  // for a kernel with no vectors
    std::array<std::uint16_t, 2> start;
    std::array<std::array<std::uint8_t, 2 * kWindow>, kMostWindows> shuffles;
  };

  // Fails if the sample is too long, or its cells are too far apart.
  bool learn(std::string_view sample, std::span<const std::size_t> cell_offsets);

  std::size_t size = 0;
  std::size_t reach = 0;  // how many bytes a match reads
  int plates = 0;
  int windows = 0;
  std::array<std::uint8_t, kLongest> blocked;  // the sample with every cell blocked
  std::array<std::uint8_t, kLongest> fixed;    // the bits that a match must share with it
  std::array<Gather, kSide> gathers;
};

}  // namespace platemaze::internal
