#include "engine/kernel/text_pattern.h"

#include <algorithm>
#include <cstring>

namespace platemaze::internal {

bool TextPattern::learn(std::string_view sample, std::span<const std::size_t> cell_offsets) {
  constexpr std::uint8_t kNothing = 0x80;
  if (sample.size() > kLongest) return false;
  size = sample.size();
  reach = (size + kWidestVector - 1) / kWidestVector * kWidestVector;
  std::memcpy(blocked.data(), sample.data(), size);
  std::fill(blocked.begin() + size, blocked.begin() + reach, 0);
  std::fill(std::fill_n(fixed.begin(), size, 0xFF), fixed.begin() + reach, 0);
  plates = static_cast<int>(cell_offsets.size() / kPlateCells);
  windows = 1;
  for (int plate = 0; plate < plates; ++plate) {
    Gather& gather = gathers[plate];
    for (auto& shuffle : gather.shuffles) shuffle.fill(kNothing);
    for (int cell = 0; cell < kPlateCells; ++cell) {
      const std::uint16_t offset = gather.offsets[cell] =
          static_cast<std::uint16_t>(cell_offsets[plate * kPlateCells + cell]);
      const std::size_t place = cell_bit(cell / kSide, cell % kSide);
      if (place % kWindow == 0) gather.start[place / kWindow] = offset;
      const std::size_t distance = offset - gather.start[place / kWindow];
      if (distance >= kMostWindows * kWindow) return false;
      gather.shuffles[distance / kWindow][place] = distance % kWindow;
      windows = std::max(windows, static_cast<int>(distance / kWindow) + 1);
      blocked[offset] &= fixed[offset] = 0xFE;
    }
  }
  reach = std::max(reach, gathers[plates - 1].start[1] + windows * kWindow);
  return true;
}

}  // namespace platemaze::internal
