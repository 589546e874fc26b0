#include "io/puzzles/stream/compression.h"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

#include "io/base/os/lazy_library.h"
#include "io/base/text/errors.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

// libdeflate is the quickest for whole blocks of gzip, and is linked in. ISA-L is for streams, which that
// cannot do.
constinit LazyLibrary libisal("libisal.so.2");
constinit LazyLibrary libzstd("libzstd.so.1");

#define ISAL(name) libisal.need<decltype(isal_##name)>("isal_" #name, "read gzip")
#define ZSTD(name) libzstd.need<decltype(ZSTD_##name)>("ZSTD_" #name, "use zstd")

template <class Context, class Result>
using Owned = std::unique_ptr<Context, Result (*)(Context*)>;

// With any low four bits, the first byte of the index that pzstd writes before each frame.
constexpr int kSkippableFrame = 0x50;

// What one call of a library's streaming function did.
struct Step {
  std::size_t consumed;
  std::size_t produced;
  bool member_ended;
  std::string error;
};

class GzipStream {
 public:
  GzipStream() { ISAL(inflate_init)(&state_); }

  void start_member() {
    ISAL(inflate_reset)(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    header_ = {};
    in_header_ = true;
  }

  Step step(std::string_view in, std::span<char> out) {
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
    state_.avail_in = in.size();
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = out.size();
    // Left to itself, ISA-L forgets a header's flags if that comes in parts.
    const int status = in_header_ ? ISAL(read_gzip_header)(&state_, &header_) : ISAL(inflate)(&state_);
    in_header_ = in_header_ && status != ISAL_DECOMP_OK;
    return {in.size() - state_.avail_in, out.size() - state_.avail_out,
            state_.block_state == ISAL_BLOCK_FINISH,
            status >= 0                         ? ""
            : status == ISAL_INCORRECT_CHECKSUM ? "the gzip data is corrupt: it fails its checksum"
                                                : "the gzip data is corrupt"};
  }

 private:
  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_header_ = true;
};

class ZstdStream {
 public:
  explicit ZstdStream(int window_bits) : window_bits_(window_bits) {
    if (!context_) throw std::bad_alloc();
    ZSTD(DCtx_setParameter)(context_.get(), ZSTD_d_windowLogMax, window_bits);
  }

  Step step(std::string_view in, std::span<char> out) {
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out.data(), out.size(), 0};
    const std::size_t status = ZSTD(decompressStream)(context_.get(), &to, &from);
    return {from.pos, to.pos, status == 0, ZSTD(isError)(status) != 0 ? complaint(status) : ""};
  }

 private:
  [[nodiscard]] std::string complaint(std::size_t status) const {
    if (ZSTD(getErrorCode)(status) != ZSTD_error_frameParameter_windowTooLarge)
      return fmt::format("the zstd data is corrupt: {}", ZSTD(getErrorName)(status));
    return fmt::format(
        "the zstd data needs a window larger than the limit of {} MiB; unpack it with `zstd -dc --long=31`",
        1 << (window_bits_ - 20));
  }

  int window_bits_;
  Owned<ZSTD_DCtx, std::size_t> context_{ZSTD(createDCtx)(), ZSTD(freeDCtx)};
};

class Decompressor final : public ByteSource {
 public:
  Decompressor(std::unique_ptr<Lookahead> source, Compression compression, int window_bits)
      : source_(std::move(source)), compression_(compression), window_bits_(window_bits) {}

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    for (;;) {
      if (!error_.empty()) throw BadInput(error_);
      // Tapes and block devices pad a file with zeros.
      if (!in_member_)
        source_->skip(std::min(source_->seen().find_first_not_of('\0'), source_->seen().size()));
      const std::string_view in = source_->seen();
      if (in_member_ || (!in.empty() && (source_->ended() || !may_start_label(in)))) {
        if (!in_member_) start_member(in);
        const Step step =
            compression_ == Compression::kGzip ? gzip_->step(in, buffer) : zstd_->step(in, buffer);
        source_->skip(step.consumed);
        in_member_ = !step.member_ended;
        error_ = step.error;
        frame_size_ += step.consumed;
        // After a cut, what is joined on could be taken for the frame that a label announces.
        if (error_.empty() && step.member_ended && !follows_label_ && label_ && label_->size != frame_size_)
          error_ = out_of_order();
        if (step.produced > 0) return step.produced;
        if (step.consumed > 0 || step.member_ended || !error_.empty()) continue;
      }
      if (source_->ended()) {
        if (in_member_ || follows_label_ || !order_.is_whole())
          throw BadInput(fmt::format("the {} data is cut short", name()));
        return 0;
      }
      if (!source_->read_more(wait)) return std::nullopt;
    }
  }

 private:
  [[nodiscard]] const char* name() const { return compression_ == Compression::kGzip ? "gzip" : "zstd"; }
  [[nodiscard]] std::string out_of_order() const {
    return fmt::format("the {} data is corrupt: a part of it is missing or out of order", name());
  }

  // In zstd a label is a frame of its own, before the one that it is for.
  void start_member(std::string_view start) {
    if (start[0] == '\x1F') compression_ = Compression::kGzip;
    if (start[0] == '\x28' || (start[0] & 0xF0) == kSkippableFrame) compression_ = Compression::kZstd;
    if (!std::exchange(follows_label_, false)) {
      label_ = label_in(start);
      frame_size_ = 0;
      if (!order_.take(label_)) throw BadInput(out_of_order());
      follows_label_ = label_ && compression_ == Compression::kZstd;
    }
    if (compression_ == Compression::kZstd) {
      if (!zstd_) zstd_.emplace(window_bits_);
      return;
    }
    if (!gzip_) gzip_ = std::make_unique<GzipStream>();
    gzip_->start_member();
  }

  std::unique_ptr<Lookahead> source_;
  Compression compression_;
  int window_bits_;
  std::unique_ptr<GzipStream> gzip_;
  std::optional<ZstdStream> zstd_;
  FrameOrder order_;
  std::optional<FrameLabel> label_;
  std::uint64_t frame_size_ = 0;  // so far, with its label
  bool follows_label_ = false;
  bool in_member_ = false;
  std::string error_;
};

}  // namespace

std::optional<Compression> compression_of_data(std::string_view magic) {
  if (magic.starts_with("\x1F\x8B")) return Compression::kGzip;
  const bool skippable_frame =
      magic.size() == 4 && (magic[0] & 0xF0) == kSkippableFrame && magic.ends_with("\x2A\x4D\x18");
  if (magic == "\x28\xB5\x2F\xFD" || skippable_frame) return Compression::kZstd;
  return std::nullopt;
}

std::optional<Compression> compression_of_name(std::string_view path) {
  const std::string lower = lower_cased(std::string(path));
  if (lower.ends_with(".gz")) return Compression::kGzip;
  if (lower.ends_with(".zst")) return Compression::kZstd;
  return std::nullopt;
}

std::unique_ptr<ByteSource> decompress(std::unique_ptr<Lookahead> source, Compression compression,
                                       int window_bits) {
  return std::make_unique<Decompressor>(std::move(source), compression, window_bits);
}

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
