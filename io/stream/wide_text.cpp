#include "io/stream/wide_text.h"

#include <array>
#include <utility>

#include "io/text/encoding.h"
#include "io/text/errors.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using namespace std::string_view_literals;

// A byte-order mark is one code unit.
constexpr WideEncoding kUtf16Le = {"UTF-16LE", "\xFF\xFE", false};
constexpr WideEncoding kUtf16Be = {"UTF-16BE", "\xFE\xFF", true};
constexpr WideEncoding kUtf32Le = {"UTF-32LE", "\xFF\xFE\0\0"sv, false};
constexpr WideEncoding kUtf32Be = {"UTF-32BE", "\0\0\xFE\xFF"sv, true};

// Notices a file in another encoding that was joined on. Its cells would otherwise pass for a line of
// Chinese, and be lost. They come out as a stretch with no ASCII, in which many characters have two bytes
// that are both cells, separators or zero. Real text has few of those, unless as one that repeats.
class JoinWatch {
 public:
  explicit JoinWatch(bool big_endian) : big_endian_(big_endian) {}

  bool shows_a_join(char32_t c) {
    constexpr int kMostInAStretch = 12;
    constexpr char32_t kSwappedMark = 0xFFFE;
    if (c <= 0x7F && last_ <= 0x7F) return false;
    const auto are_both_in = [&](std::string_view bytes) {
      return c < 0x8000 && bytes.find(static_cast<char>(c >> 8)) != std::string_view::npos &&
             bytes.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (c <= 0x7F) {
      like_cells_ = 0;
    } else if (are_both_in("01 ,;|.\"[]*/#>\t\r\n\0"sv) || are_both_in("TRUEFALStruefals ,\t\0"sv)) {
      like_cells_ += c != last_ || c == U'\u3030' || c == U'\u3131' ? 1 : 0;
    }
    std::string bytes;
    for (const char32_t unit : {std::exchange(last_, c), c})
      bytes += {static_cast<char>(big_endian_ ? unit >> 8 : unit),
                static_cast<char>(big_endian_ ? unit : unit >> 8)};
    const bool is_compressed = bytes.starts_with("\x1F\x8B\x08") || bytes == "\x28\xB5\x2F\xFD";
    return like_cells_ > kMostInAStretch || is_compressed || c == kSwappedMark;
  }

 private:
  bool big_endian_;
  char32_t last_ = 0;
  int like_cells_ = 0;
};

class WideText final : public ByteSource {
 public:
  WideText(std::unique_ptr<Lookahead> source, const WideEncoding& encoding)
      : source_(std::move(source)),
        unit_(encoding.mark.size()),
        converter_(encoding.name),
        watch_(encoding.big_endian) {}

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    while (text_.empty()) {
      if (has_join_)
        throw BadInput(
            "the UTF-16 or UTF-32 text gives way to another encoding here, as if two files were joined");
      convert();
      if (!text_.empty()) break;
      if (source_->ended() && source_->seen().empty()) return 0;
      if (source_->ended()) throw BadInput("the UTF-16 or UTF-32 text ends within a character");
      if (!source_->look_further(wait)) return std::nullopt;
    }
    const std::size_t size = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, size);
    return size;
  }

 private:
  void convert() {
    std::string_view rest = source_->seen();
    // Half a surrogate pair is what a title has if it was cut within an emoji.
    while (!has_join_ && converter_.convert(rest, text_) == Converter::kBadCharacter) {
      text_ += "\uFFFD";
      rest.remove_prefix(unit_);
      has_join_ = unit_ != 2;
    }
    source_->skip(source_->seen().size() - rest.size());
    for (std::size_t at = 0; at < text_.size();) {
      const CodePoint next = first_code_point(std::string_view(text_).substr(at));
      at += next.size;
      if (!watch_.shows_a_join(next.value)) continue;
      has_join_ = true;
      text_.resize(at);
    }
  }

  std::unique_ptr<Lookahead> source_;
  std::size_t unit_;
  Converter converter_;
  JoinWatch watch_;
  std::string text_;
  bool has_join_ = false;
};

}  // namespace

const WideEncoding* wide_encoding_of(std::string_view start) {
  for (const WideEncoding* encoding : {&kUtf32Le, &kUtf32Be, &kUtf16Le, &kUtf16Be}) {
    if (start.starts_with(encoding->mark)) return encoding;
  }
  // Released versions read UTF-16 with no mark, as `iconv -t UTF-16LE` writes it, by the zero bytes of two
  // ASCII characters.
  if (start.size() < 4 || (start[0] == 0) == (start[1] == 0)) return nullptr;
  if ((start[0] == 0) != (start[2] == 0) || (start[1] == 0) != (start[3] == 0)) return nullptr;
  return start[0] == 0 ? &kUtf16Be : &kUtf16Le;
}

std::unique_ptr<ByteSource> narrowed(std::unique_ptr<Lookahead> source, const WideEncoding& encoding) {
  return std::make_unique<WideText>(std::move(source), encoding);
}

}  // namespace platemaze::internal
