// The reader's innermost loops, which go from bytes straight to plates.

namespace platemaze::internal::HWY_NAMESPACE {

constexpr std::size_t kCubeBytes = 16;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

HWY_INLINE void unpack_cube(const std::uint8_t* cube, Plate* plates) {
  for (int plate = 0; plate < kSide; ++plate) {
    Plate dense = 0;
    std::memcpy(&dense, &cube[plate * kPlateCells / 8], sizeof dense);
    plates[plate] = plate_from_dense(dense >> plate * kPlateCells % 8);
  }
}

template <class Pattern>
HWY_INLINE bool fits(const std::uint8_t* text, const Pattern& pattern, std::size_t size) {
  std::uint8_t misfits = 0;
  for (std::size_t at = 0; at < size; ++at) misfits |= (text[at] ^ pattern.blocked[at]) & pattern.fixed[at];
  return misfits == 0;
}

template <int Windows>
HWY_NOINLINE Plate gather_plate(const std::uint8_t* text, const TextPattern::Gather& gather) {
  Plate plate = 0;
  for (int cell = 0; cell < kPlateCells; ++cell) plate |= (text[gather.offsets[cell]] & 1U) << bit_of(cell);
  return plate;
}

#else

// Plate p starts at bit p of byte 3p. Adding a number's upper bits to it opens a gap below them.
HWY_INLINE void unpack_cube(const std::uint8_t* cube, Plate* plates) {
  constexpr hn::CappedTag<Plate, 8> kPlateTag;
  static constexpr std::array<std::uint32_t, 8> kBytes = {0x03020100, 0x06050403, 0x09080706, 0x0C0B0A09,
                                                          0x0F0E0D0C};
  const auto whole = hn::LoadDup128(hn::Repartition<std::uint8_t, decltype(kPlateTag)>(), cube);
  for (int first = 0; first < kSide; first += hn::MaxLanes(kPlateTag)) {
    auto bits =
        hn::TableLookupBytes(whole, hn::LoadU(kPlateTag, &kBytes[first])) >> hn::Iota(kPlateTag, first);
    bits = bits & hn::Set(kPlateTag, (1U << kPlateCells) - 1);
    for (int row = kSide - 1; row > 0; --row)
      bits = bits + (bits & hn::Set(kPlateTag, UINT32_MAX << kSide * row));
    hn::StoreU(bits, kPlateTag, &plates[first]);
  }
}

template <class Pattern>
HWY_INLINE bool fits(const std::uint8_t* text, const Pattern& pattern, std::size_t size) {
  constexpr hn::CappedTag<std::uint8_t, TextPattern::kWidestVector> kByteTag;
  auto misfits = hn::Zero(kByteTag);
  for (std::size_t at = 0; at < size; at += TextPattern::kWidestVector) {
    for (std::size_t i = at; i < at + TextPattern::kWidestVector; i += hn::MaxLanes(kByteTag)) {
      misfits = hn::OrAnd(misfits, hn::LoadU(kByteTag, &text[i]) ^ hn::LoadU(kByteTag, &pattern.blocked[i]),
                          hn::LoadU(kByteTag, &pattern.fixed[i]));
    }
  }
  return hn::AllTrue(kByteTag, misfits == hn::Zero(kByteTag));
}

template <int Windows>
HWY_INLINE Plate gather_plate(const std::uint8_t* text, const TextPattern::Gather& gather) {
  constexpr hn::CappedTag<std::uint8_t, kPlateBits> kPlaceTag;
  constexpr std::size_t kPlaces = hn::MaxLanes(kPlaceTag);
  Plate plate = 0;
  for (std::size_t first = 0; first < kPlateBits; first += kPlaces) {
    auto cells = hn::Zero(kPlaceTag);
    for (int window = 0; window < Windows; ++window) {
      const auto half = [&](std::size_t i) PLATEMAZE_INLINED {
        return hn::LoadU(hn::Full128<std::uint8_t>(), &text[gather.start[i] + window * TextPattern::kWindow]);
      };
#if HWY_MAX_BYTES >= 32
      const auto bytes = hn::Combine(kPlaceTag, half(1), half(0));
#else
      const auto bytes = half(first / kPlaces);
#endif
      cells = cells | hn::TableLookupBytesOr0(bytes, hn::LoadU(kPlaceTag, &gather.shuffles[window][first]));
    }
    std::uint64_t bits = 0;
    hn::StoreMaskBits(kPlaceTag, hn::TestBit(cells, hn::Set(kPlaceTag, 1)),
                      reinterpret_cast<std::uint8_t*>(&bits));
    plate |= static_cast<Plate>(bits) << first;
  }
  return plate;
}

#endif

// A copy of a pattern as short as the judge's own layout, which the compiler can keep in registers. Bytes
// past the pattern's size match anything.
struct ShortPattern {
  static constexpr std::size_t kSize = TextPattern::kWidestVector;

  HWY_INLINE explicit ShortPattern(const TextPattern& pattern) : gathers{pattern.gathers[0]} {
    std::memcpy(blocked.data(), pattern.blocked.data(), kSize);
    std::memcpy(fixed.data(), pattern.fixed.data(), kSize);
  }

  std::array<std::uint8_t, kSize> blocked{};
  std::array<std::uint8_t, kSize> fixed{};
  std::array<TextPattern::Gather, 1> gathers;
};

template <int Windows, int Plates, class Pattern>
HWY_INLINE std::size_t match_each(const std::uint8_t* text, const Pattern& pattern, std::size_t size,
                                  std::size_t compared, std::size_t most, Plate* HWY_RESTRICT plates) {
  std::size_t count = 0;
  for (; count < most && fits(text, pattern, compared); ++count, text += size) {
    for (int plate = 0; plate < Plates; ++plate)
      *plates++ = gather_plate<Windows>(text, pattern.gathers[plate]);
  }
  return count;
}

template <int Windows = 1>
std::size_t match_text(std::string_view text, const TextPattern& pattern, std::size_t most, Plate* plates) {
  if constexpr (Windows < TextPattern::kMostWindows) {
    if (pattern.windows > Windows) return match_text<Windows + 1>(text, pattern, most, plates);
  }
  if (text.size() < pattern.reach) return 0;
  const std::size_t size = pattern.size;
  if (most > 1) most = std::min(most, (text.size() - pattern.reach) / size + 1);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  if (pattern.plates == kSide) return match_each<Windows, kSide>(bytes, pattern, size, size, most, plates);
  if (Windows == 2 && size <= ShortPattern::kSize)
    return match_each<Windows, 1>(bytes, ShortPattern(pattern), size, ShortPattern::kSize, most, plates);
  return match_each<Windows, 1>(bytes, pattern, size, size, most, plates);
}

inline bool unpack_cubes(const char* bytes, std::size_t count, Plate* HWY_RESTRICT plates) {
  const auto* cube = reinterpret_cast<const std::uint8_t*>(bytes);
  std::uint8_t last_bytes = 0;
  for (std::size_t i = 0; i < count; ++i, cube += kCubeBytes) {
    unpack_cube(cube, &plates[kSide * i]);
    last_bytes |= cube[kCubeBytes - 1];
  }
  return last_bytes >> kCubeCells % 8 == 0;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
