#include "io/stream/decoding.h"

#include <array>
#include <utility>

#include "io/os/files/input_file.h"
#include "io/stream/compression.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
  std::size_t unit;
  bool big_endian;
};

// By its byte-order mark, or else by the zero bytes of two ASCII characters.
std::optional<WideEncoding> wide_encoding_of(std::string_view start) {
  if (start == "\xFF\xFE\0\0"sv) return {{4, false}};
  if (start == "\0\0\xFE\xFF"sv) return {{4, true}};
  if (start.starts_with("\xFF\xFE")) return {{2, false}};
  if (start.starts_with("\xFE\xFF")) return {{2, true}};
  if (start.size() == 4 && (start[0] == 0) == (start[2] == 0) && (start[1] == 0) == (start[3] == 0) &&
      (start[0] == 0) != (start[1] == 0)) {
    return {{2, start[0] == 0}};
  }
  return std::nullopt;
}

// To UTF-8. Only titles can hold characters beyond 16 bits, so those are merely replaced.
class WideText final : public ByteSource {
 public:
  WideText(std::unique_ptr<Lookahead> source, WideEncoding encoding)
      : source_(std::move(source)), encoding_(encoding) {}

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    while (text_.empty()) {
      if (has_changed_)
        throw BadInput(
            "the UTF-16 or UTF-32 text gives way to another encoding here, as if two files were joined");
      if (source_->seen().size() >= encoding_.unit) {
        convert();
      } else if (source_->ended()) {
        if (source_->seen().empty()) return 0;
        throw BadInput("the UTF-16 or UTF-32 text ends within a character");
      } else if (!source_->look_further(wait)) {
        return std::nullopt;
      }
    }
    const std::size_t size = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, size);
    return size;
  }

 private:
  void convert() {
    const std::size_t unit = encoding_.unit;
    for (; source_->seen().size() >= unit && !has_changed_; source_->skip(unit)) {
      const char* bytes = source_->seen().data();
      char32_t c = 0;
      for (std::size_t i = 0; i < unit; ++i) {
        c = c << 8 | static_cast<unsigned char>(bytes[encoding_.big_endian ? i : unit - 1 - i]);
      }
      if (c > 0x7F || last_ > 0x7F) watch_for_change(c);
      append_utf8(text_, c > 0xFFFF || (c >= 0xD800 && c < 0xE000) ? kReplacementCharacter : c);
    }
  }

  // Cells in any other encoding come out as a stretch with no ASCII, in which many characters have two bytes
  // that are both cells, separators or zero. Real text has few of those, unless as one that repeats.
  void watch_for_change(char32_t c) {
    constexpr int kMostInAStretch = 12;
    constexpr char32_t kSwappedMark = 0xFFFE;
    const auto are_both_in = [&](std::string_view bytes) {
      return c < 0x8000 && bytes.find(static_cast<char>(c >> 8)) != std::string_view::npos &&
             bytes.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (c <= 0x7F) {
      like_cells_ = 0;
    } else if (are_both_in("01 ,;|.\"[]*/#>\t\r\n\0"sv) || are_both_in("TRUEFALStruefals ,\t\0"sv)) {
      like_cells_ += c != last_ || c == U'\u3030' || c == U'\u3131' ? 1 : 0;
    }
    const std::array<char32_t, 2> pair = {std::exchange(last_, c), c};
    std::string bytes;
    for (const char32_t unit : pair)
      bytes += {static_cast<char>(encoding_.big_endian ? unit >> 8 : unit),
                static_cast<char>(encoding_.big_endian ? unit : unit >> 8)};
    const bool is_compressed = bytes.starts_with("\x1F\x8B\x08") || bytes == "\x28\xB5\x2F\xFD";
    has_changed_ = like_cells_ > kMostInAStretch || is_compressed || c == kSwappedMark || c > 0x10FFFF;
  }

  std::unique_ptr<Lookahead> source_;
  WideEncoding encoding_;
  std::string text_;
  char32_t last_ = 0;
  int like_cells_ = 0;
  bool has_changed_ = false;
};

}  // namespace

Decoded decode(std::unique_ptr<ByteSource> source) {
  constexpr std::size_t kMagicSize = 4;
  // Twice happens by accident. A limit stops a file that unpacks to itself.
  constexpr int kMostCompressions = 3;
  constexpr int kOuterWindowBits = 27;
  constexpr int kInnerWindowBits = 24;
  Decoded decoded = {std::make_unique<Lookahead>(std::move(source)), true};
  for (int layers = 0; const auto compression = compression_of_data(decoded.bytes->peek(kMagicSize));
       ++layers) {
    if (layers == kMostCompressions) throw BadInput("the data is compressed more than three times over");
    decoded = {std::make_unique<Lookahead>(decompress(std::move(decoded.bytes), *compression,
                                                      layers == 0 ? kOuterWindowBits : kInnerWindowBits)),
               false};
  }
  if (const auto encoding = wide_encoding_of(decoded.bytes->peek(kMagicSize))) {
    decoded = {std::make_unique<Lookahead>(std::make_unique<WideText>(std::move(decoded.bytes), *encoding)),
               false};
  }
  return decoded;
}

std::string read_text_file(const std::string& path, std::size_t limit) {
  auto file = std::make_unique<InputFile>(path);
  try {
    std::string text(decode(std::move(file)).bytes->peek(limit + 1));
    if (text.size() > limit)
      throw BadInput("it is larger than the limit of " + std::to_string(limit >> 20) + " MiB");
    return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
  } catch (const BadInput& error) {
    throw BadInput(printable(input_name(path)) + ": " + error.what());
  }
}

}  // namespace platemaze::internal
