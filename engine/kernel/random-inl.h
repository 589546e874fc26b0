// Random puzzles, one to a lane, with the very cells that random_puzzle opens.
//
// That function goes through a density's sixteen binary digits from the lowest, with a random word for each.
// A cell ends up as the highest digit that its random bit equals. So from the highest down, each digit
// settles half of the cells that are left, and most of the words need never be drawn.

namespace platemaze::internal::HWY_NAMESPACE {

constexpr hn::CappedTag<std::uint64_t, 8> kWordTag;
using Words = hn::Vec<decltype(kWordTag)>;

HWY_INLINE Words mixed(Words bits) {
  bits = (bits ^ hn::ShiftRight<30>(bits)) * hn::Set(kWordTag, Random::kMultipliers[0]);
  bits = (bits ^ hn::ShiftRight<27>(bits)) * hn::Set(kWordTag, Random::kMultipliers[1]);
  return bits ^ hn::ShiftRight<31>(bits);
}

inline void draw_puzzles(std::span<const Random> randoms, std::span<const Density> densities,
                         std::span<Puzzle> puzzles) {
  constexpr std::size_t kAtOnce = hn::MaxLanes(kWordTag);
  constexpr int kDraws = 3;  // of two plates each
  constexpr std::uint64_t kTwoPlates = kOpenPlate | std::uint64_t{kOpenPlate} << 32;
  for (std::size_t first = 0; first < puzzles.size(); first += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, puzzles.size() - first);
    std::array<std::array<std::uint64_t, kAtOnce>, kDraws> words;
    for (std::size_t i = 0; i < kAtOnce; ++i) {
      words[0][i] = randoms[first + std::min(i, count - 1)].state();
      words[1][i] = densities[first + std::min(i, count - 1)];
    }
    const Words state = hn::LoadU(kWordTag, words[0].data());
    const Words density = hn::LoadU(kWordTag, words[1].data());
    const auto where_set = [density](int digit) PLATEMAZE_INLINED {
      return hn::VecFromMask(kWordTag, hn::TestBit(density, hn::Set(kWordTag, std::uint64_t{1} << digit)));
    };
    std::array<Words, kDraws> unsettled = {hn::Set(kWordTag, kTwoPlates), hn::Set(kWordTag, kTwoPlates),
                                           hn::Set(kWordTag, kOpenPlate)};
    std::array<Words, kDraws> open;
    for (int draw = 0; draw < kDraws; ++draw) open[draw] = unsettled[draw] & where_set(kDensityBits);
    for (int digit = kDensityBits - 1; digit >= 0; --digit) {
      const Words is_one = where_set(digit);
      for (int draw = 0; draw < kDraws; ++draw) {
        const Words bits =
            mixed(state + hn::Set(kWordTag, (draw * kDensityBits + digit + 1) * Random::kStep));
        open[draw] = hn::OrAnd(open[draw], unsettled[draw] & is_one, bits);
        unsettled[draw] = unsettled[draw] & (bits ^ is_one);
      }
      // A cell that no digit settles is blocked, so only the lower digits that are 1 matter.
      const Words lower_ones = density & hn::Set(kWordTag, (std::uint64_t{1} << digit) - 1);
      const Words any = hn::Or3(unsettled[0], unsettled[1], unsettled[2]);
      if (hn::AllTrue(kWordTag, hn::Or(any == hn::Zero(kWordTag), lower_ones == hn::Zero(kWordTag)))) break;
    }
    for (int draw = 0; draw < kDraws; ++draw) hn::StoreU(open[draw], kWordTag, words[draw].data());
    for (std::size_t i = 0; i < count; ++i) {
      for (int plate = 0; plate < kSide; ++plate)
        puzzles[first + i].plates[plate] = static_cast<Plate>(words[plate / 2][i] >> plate % 2 * 32);
    }
  }
}

}  // namespace platemaze::internal::HWY_NAMESPACE
