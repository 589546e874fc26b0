// The reader's innermost loops, which go from bytes straight to plates.

namespace platemaze::internal::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

HWY_INLINE bool fits(const std::uint8_t* text, const TextPattern& pattern, std::size_t size) {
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

HWY_INLINE bool fits(const std::uint8_t* text, const TextPattern& pattern, std::size_t size) {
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

// The pattern's bytes past its own size match anything, so `compared` may be more than that.
template <int Windows, int Plates>
HWY_INLINE std::size_t match_each(std::string_view text, const TextPattern& HWY_RESTRICT pattern,
                                  std::size_t compared, std::size_t most, Plate* HWY_RESTRICT plates) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t count = 0;
  for (std::size_t left = text.size();
       count < most && left >= pattern.reach && fits(bytes, pattern, compared);
       ++count, bytes += pattern.size, left -= pattern.size) {
    for (int plate = 0; plate < Plates; ++plate)
      *plates++ = gather_plate<Windows>(bytes, pattern.gathers[plate]);
  }
  return count;
}

template <int Windows = 1>
std::size_t match_text(std::string_view text, const TextPattern& pattern, std::size_t most, Plate* plates) {
  if constexpr (Windows < TextPattern::kMostWindows) {
    if (pattern.windows > Windows) return match_text<Windows + 1>(text, pattern, most, plates);
  }
  if (pattern.plates == kSide) return match_each<Windows, kSide>(text, pattern, pattern.size, most, plates);
  // The judge's own layout is this short, and then the whole pattern stays in registers.
  if (Windows == 2 && pattern.size <= TextPattern::kWidestVector)
    return match_each<Windows, 1>(text, pattern, TextPattern::kWidestVector, most, plates);
  return match_each<Windows, 1>(text, pattern, pattern.size, most, plates);
}

// Two passes, so that the compiler can give the second to whole vectors.
inline void unpack_cubes(const char* HWY_RESTRICT bytes, std::size_t count, Plate* HWY_RESTRICT plates) {
  constexpr std::size_t kCubeBytes = 16;
  for (std::size_t i = 0; i < count; ++i, bytes += kCubeBytes) {
    for (int plate = 0; plate < kSide; ++plate) {
      Plate dense = 0;
      std::memcpy(&dense, &bytes[plate * kPlateCells / 8], sizeof dense);
      plates[kSide * i + plate] = dense >> plate * kPlateCells % 8;
    }
  }
  for (std::size_t i = 0; i < kSide * count; ++i) plates[i] = plate_from_dense(plates[i]);
}

}  // namespace platemaze::internal::HWY_NAMESPACE
