// The reader's innermost loop: five rows of text in one comparison.

namespace platemaze::internal::HWY_NAMESPACE {

inline std::size_t match_plates([[maybe_unused]] std::string_view text,
                                [[maybe_unused]] const PlatePattern& pattern,
                                [[maybe_unused]] std::uint8_t* rows) {
  std::size_t plates = 0;
  // Without vectors, the reader's own way with a row at a time is quicker.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  constexpr hn::CappedTag<std::uint8_t, PlatePattern::kBytes> kByteTag;
  constexpr std::size_t kBytesAtOnce = hn::MaxLanes(kByteTag);
  const std::size_t size = pattern.size;
  const std::size_t row_size = pattern.row_size;
  const std::uint64_t one_row = (1U << row_size) - 1;
  for (; text.size() >= PlatePattern::kBytes; text.remove_prefix(size), ++plates) {
    auto misfits = hn::Zero(kByteTag);
    std::uint64_t ones = 0;
    for (std::size_t at = 0; at < PlatePattern::kBytes; at += kBytesAtOnce) {
      const auto changes = hn::LoadU(kByteTag, reinterpret_cast<const std::uint8_t*>(&text[at])) ^
                           hn::LoadU(kByteTag, &pattern.blocked[at]);
      misfits = hn::OrAnd(misfits, changes, hn::LoadU(kByteTag, &pattern.fixed[at]));
      std::uint64_t bits = 0;
      hn::StoreMaskBits(kByteTag, changes != hn::Zero(kByteTag), reinterpret_cast<std::uint8_t*>(&bits));
      ones |= bits << at;
    }
    if (!hn::AllTrue(kByteTag, misfits == hn::Zero(kByteTag))) break;
    for (int y = 0; y < kSide; ++y, ones >>= row_size) *rows++ = pattern.row_with_ones_at[ones & one_row];
  }
#endif
  return plates;
}

}  // namespace platemaze::internal::HWY_NAMESPACE
