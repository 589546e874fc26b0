#include "io/stream/frames.h"

#include <libdeflate.h>

#include <array>
#include <cstring>
#include <new>

#include "io/stream/compression_libraries.h"

namespace platemaze::internal {
namespace {

using namespace std::string_view_literals;

// A gzip header with no time, and one extra field named PM. For zstd, a skippable frame.
constexpr std::string_view kPlainGzipHeader = "\x1F\x8B\x08\0\0\0\0\0\0\xFF"sv;
constexpr std::string_view kBeforeGzipLabel = "\x1F\x8B\x08\x04\0\0\0\0\0\xFF\x18\0PM\x14\0"sv;
constexpr std::string_view kBeforeZstdLabel = "\x5D\x2A\x4D\x18\x14\0\0\0"sv;

using StoredLabel = std::array<std::uint32_t, 5>;
constexpr std::uint32_t kIsLast = 1U << 31;
constexpr std::uint32_t kIsOfPuzzles = 1U << 30;

std::uint32_t checksum_of(const StoredLabel& words) {
  return libdeflate_crc32(0, words.data(), sizeof words - sizeof words.back());
}

void append_word(std::string& out, std::uint32_t word) {
  out.append(reinterpret_cast<const char*>(&word), sizeof word);
}

void append_deflated(std::string_view data, bool is_stored, std::string& out) {
  // This gives files about as small as zlib's level 2 does. Rows of digits repeat so much that high levels
  // crawl.
  constexpr int kLevel = 2;
  thread_local const Owned<libdeflate_compressor, void> compressor(libdeflate_alloc_compressor(kLevel),
                                                                   libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  if (is_stored) {
    (out += {1, static_cast<char>(data.size()), 0, static_cast<char>(~data.size()), '\xFF'}) += data;
  } else {
    const std::size_t start = out.size();
    out.resize(start + libdeflate_deflate_compress_bound(compressor.get(), data.size()));
    out.resize(start + libdeflate_deflate_compress(compressor.get(), data.data(), data.size(), &out[start],
                                                   out.size() - start));
  }
  append_word(out, libdeflate_crc32(0, data.data(), data.size()));
  append_word(out, data.size());
}

void append_zstd(std::string_view data, bool is_stored, std::string& out) {
  if (is_stored) {
    // One raw block, in a frame that states its size in a byte.
    (out += "\x28\xB5\x2F\xFD\x20") += static_cast<char>(data.size());
    append_word(out, data.size() << 3 | 1);
    out.replace(out.size() - 1, 1, data);
    return;
  }
  thread_local const auto context = [] {
    Owned<ZSTD_CCtx, std::size_t> made(ZSTD(createCCtx)(), ZSTD(freeCCtx));
    if (!made) throw std::bad_alloc();
    ZSTD(CCtx_setParameter)(made.get(), ZSTD_c_checksumFlag, 1);
    return made;
  }();
  const std::size_t start = out.size();
  out.resize(start + ZSTD_COMPRESSBOUND(data.size()));
  const std::size_t size =
      ZSTD(compress2)(context.get(), &out[start], out.size() - start, data.data(), data.size());
  if (ZSTD(isError)(size) != 0)
    throw SystemError(std::string("cannot compress: ") + ZSTD(getErrorName)(size));
  out.resize(start + size);
}

}  // namespace

void append_frame(Compression compression, std::string_view data, FrameLabel label, std::string& out,
                  bool is_stored) {
  const bool is_gzip = compression == Compression::kGzip;
  const bool has_label = label.number > 0 || !label.is_last;
  const std::size_t start = out.size();
  out += has_label ? (is_gzip ? kBeforeGzipLabel : kBeforeZstdLabel) : (is_gzip ? kPlainGzipHeader : "");
  const std::size_t place = out.size();
  out.append(has_label ? sizeof(StoredLabel) : 0, 0);
  (is_gzip ? append_deflated : append_zstd)(data, is_stored, out);
  if (!has_label) return;
  StoredLabel words = {
      static_cast<std::uint32_t>(out.size() - start), static_cast<std::uint32_t>(data.size()),
      label.puzzles | (label.is_last ? kIsLast : 0) | (label.is_of_puzzles ? kIsOfPuzzles : 0), label.number};
  words.back() = checksum_of(words);
  std::memcpy(&out[place], words.data(), sizeof words);
}

bool may_start_label(std::string_view bytes) {
  const std::string_view before =
      bytes.starts_with(kBeforeGzipLabel[0]) ? kBeforeGzipLabel : kBeforeZstdLabel;
  return bytes.size() < before.size() + sizeof(StoredLabel) &&
         before.starts_with(bytes.substr(0, before.size()));
}

std::optional<FrameLabel> label_in(std::string_view bytes) {
  const std::string_view before =
      bytes.starts_with(kBeforeGzipLabel[0]) ? kBeforeGzipLabel : kBeforeZstdLabel;
  StoredLabel words{};
  if (!bytes.starts_with(before) || bytes.size() < before.size() + sizeof words) return std::nullopt;
  std::memcpy(words.data(), &bytes[before.size()], sizeof words);
  const auto [size, data_size, puzzles, number, checksum] = words;
  if (checksum != checksum_of(words) || size < kLongestLabel || size > 2 * kMostFrameData ||
      data_size > kMostFrameData)
    return std::nullopt;
  return FrameLabel{size,
                    data_size,
                    puzzles & ~(kIsLast | kIsOfPuzzles),
                    number,
                    (puzzles & kIsOfPuzzles) != 0,
                    (puzzles & kIsLast) != 0};
}

void unpack_frame(std::string_view frame, std::span<char> data) {
  if (frame.starts_with(kBeforeGzipLabel)) {
    thread_local const Owned<libdeflate_decompressor, void> inflater(libdeflate_alloc_decompressor(),
                                                                     libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    std::size_t used = 0;
    if (libdeflate_gzip_decompress_ex(inflater.get(), frame.data(), frame.size(), data.data(), data.size(),
                                      &used, nullptr) != LIBDEFLATE_SUCCESS ||
        used != frame.size())
      throw BadInput("the gzip data is corrupt");
    return;
  }
  thread_local const Owned<ZSTD_DCtx, std::size_t> context(ZSTD(createDCtx)(), ZSTD(freeDCtx));
  if (!context) throw std::bad_alloc();
  if (ZSTD(decompressDCtx)(context.get(), data.data(), data.size(), frame.data(), frame.size()) !=
      data.size())
    throw BadInput("the zstd data is corrupt");
}

}  // namespace platemaze::internal
