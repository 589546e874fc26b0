#include "io/stream/compression.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <new>

#include "io/text/errors.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr int kGzipWindowBits = MAX_WBITS + 16;
// With any low four bits, the first byte of the index that pzstd writes before each frame.
constexpr int kSkippableFrame = 0x50;

// What one call of a library's streaming function did.
struct Step {
  std::size_t consumed;
  std::size_t produced;
  bool member_ended;
  const char* error;
};

template <class Call>
Step zlib_step(z_stream& stream, std::string_view in, std::span<char> out, Call call) {
  stream.next_in = reinterpret_cast<const Bytef*>(in.data());
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  const int status = call();
  const bool fine = status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR;
  return {in.size() - stream.avail_in, out.size() - stream.avail_out, status == Z_STREAM_END,
          fine ? nullptr : (stream.msg != nullptr ? stream.msg : zError(status))};
}

template <class Call>
Step zstd_step(std::string_view in, std::span<char> out, Call call) {
  ZSTD_inBuffer from = {in.data(), in.size(), 0};
  ZSTD_outBuffer to = {out.data(), out.size(), 0};
  const std::size_t status = call(&to, &from);
  return {from.pos, to.pos, status == 0, ZSTD_isError(status) != 0 ? ZSTD_getErrorName(status) : nullptr};
}

class Decompressor final : public ByteSource {
 public:
  Decompressor(std::unique_ptr<Lookahead> source, Compression compression, int window_bits)
      : source_(std::move(source)), compression_(compression), window_bits_(window_bits) {
    if (inflateInit2(&gzip_, kGzipWindowBits) != Z_OK || !zstd_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(zstd_.get(), ZSTD_d_windowLogMax, window_bits);
  }
  Decompressor(const Decompressor&) = delete;
  ~Decompressor() override { inflateEnd(&gzip_); }

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    for (;;) {
      if (error_ != nullptr) throw BadInput(complaint());
      // Tapes and block devices pad a file with zeros.
      if (!in_member_)
        source_->skip(std::min(source_->seen().find_first_not_of('\0'), source_->seen().size()));
      const std::string_view in = source_->seen();
      if (in_member_ || !in.empty()) {
        if (!in_member_) start_member(in[0]);
        const Step step = decompress_some(in, buffer);
        source_->skip(step.consumed);
        in_member_ = !step.member_ended;
        error_ = step.error;
        if (step.produced > 0) return step.produced;
        if (step.consumed > 0 || step.member_ended || error_ != nullptr) continue;
      }
      if (source_->ended()) {
        if (in_member_) throw BadInput(fmt::format("the {} data is cut short", name()));
        return 0;
      }
      if (!source_->look_further(wait)) return std::nullopt;
    }
  }

 private:
  [[nodiscard]] const char* name() const { return compression_ == Compression::kGzip ? "gzip" : "zstd"; }

  [[nodiscard]] std::string complaint() const {
    if (std::string_view(error_) != ZSTD_getErrorString(ZSTD_error_frameParameter_windowTooLarge))
      return fmt::format("the {} data is corrupt: {}", name(), error_);
    return fmt::format(
        "the zstd data needs a window larger than the limit of {} MiB; unpack it with `zstd -dc --long=31`",
        1 << (window_bits_ - 20));
  }

  void start_member(char first_byte) {
    if (first_byte == '\x1F') compression_ = Compression::kGzip;
    if (first_byte == '\x28' || (first_byte & 0xF0) == kSkippableFrame) compression_ = Compression::kZstd;
    inflateReset(&gzip_);
  }

  Step decompress_some(std::string_view in, std::span<char> out) {
    if (compression_ == Compression::kGzip) {
      return zlib_step(gzip_, in, out, [&] { return inflate(&gzip_, Z_NO_FLUSH); });
    }
    return zstd_step(in, out,
                     [&](auto* to, auto* from) { return ZSTD_decompressStream(zstd_.get(), to, from); });
  }

  std::unique_ptr<Lookahead> source_;
  Compression compression_;
  int window_bits_;
  z_stream gzip_{};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool in_member_ = false;
  const char* error_ = nullptr;
};

class StepCompressor : public Compressor {
 public:
  void compress(std::string_view bytes, bool is_last, std::string& out) final {
    std::array<char, 1 << 15> buffer;
    for (bool finished = !is_last; !bytes.empty() || !finished;) {
      const Step step = compress_some(bytes, buffer, is_last);
      if (step.error != nullptr) throw SystemError(fmt::format("cannot compress: {}", step.error));
      bytes.remove_prefix(step.consumed);
      out.append(buffer.data(), step.produced);
      finished = finished || step.member_ended;
    }
  }

 private:
  virtual Step compress_some(std::string_view in, std::span<char> out, bool is_last) = 0;
};

class GzipCompressor final : public StepCompressor {
 public:
  GzipCompressor() {
    // Rows of digits repeat so much that the default level, which tries more matches, crawls.
    constexpr int kLevel = 3;
    constexpr int kMemoryLevel = 8;
    if (deflateInit2(&stream_, kLevel, Z_DEFLATED, kGzipWindowBits, kMemoryLevel, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
      throw std::bad_alloc();
    }
  }
  GzipCompressor(const GzipCompressor&) = delete;
  ~GzipCompressor() override { deflateEnd(&stream_); }

 private:
  Step compress_some(std::string_view in, std::span<char> out, bool is_last) override {
    return zlib_step(stream_, in, out, [&] { return deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH); });
  }

  z_stream stream_{};
};

class ZstdCompressor final : public StepCompressor {
 public:
  ZstdCompressor() {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

 private:
  Step compress_some(std::string_view in, std::span<char> out, bool is_last) override {
    return zstd_step(in, out, [&](auto* to, auto* from) {
      return ZSTD_compressStream2(context_.get(), to, from, is_last ? ZSTD_e_end : ZSTD_e_continue);
    });
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

}  // namespace

std::optional<Compression> compression_of_data(std::string_view first_four_bytes) {
  const std::string_view magic = first_four_bytes;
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

std::unique_ptr<Compressor> compressor_for(Compression compression) {
  if (compression == Compression::kGzip) return std::make_unique<GzipCompressor>();
  return std::make_unique<ZstdCompressor>();
}

}  // namespace platemaze::internal
