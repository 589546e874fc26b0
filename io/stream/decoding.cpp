#include "io/stream/decoding.h"

#include <utility>

#include <fmt/format.h>

#include <array>

#include "io/os/files/input_file.h"
#include "io/stream/compression.h"
#include "io/text/encoding.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

struct OtherFormat {
  std::string_view magic;  // in which ? is any byte
  std::string_view name;
  std::string_view way_in;
};

constexpr auto kOtherFormats = std::to_array<OtherFormat>({
    {"PK\3\4", "a zip archive, as .npz and .xlsx files also are",
     "unzip it, or save the puzzles as .npy or CSV"},
    {"\xFD"
     "7zXZ",
     "xz data", "pipe it through `xz -dc`"},
    {"BZh?1AY&SY", "bzip2 data", "pipe it through `bzip2 -dc`"},
    {"\4\"M\x18", "lz4 data", "pipe it through `lz4 -dc`"},
    {"7z\xBC\xAF", "a 7z archive", "unpack it"},
    {"Rar!\x1A", "a rar archive", "unpack it"},
    {"PAR1\x15", "a Parquet table", "save it as CSV"},
    {"\x89HDF", "HDF5 data", "save the array as .npy"},
    {"\xD0\xCF\x11\xE0", "an old Excel or Word file", "save it as CSV or text"},
});

// It looks no further than it must, as a live peer may have sent no more.
bool starts_with(Lookahead& bytes, std::string_view magic) {
  for (std::size_t i = 0; i < magic.size(); ++i) {
    const std::string_view start = bytes.peek(i + 1);
    if (start.size() == i || (start[i] != magic[i] && magic[i] != '?')) return false;
  }
  return true;
}

void refuse_other_data(Lookahead& bytes) {
  for (const OtherFormat& format : kOtherFormats) {
    if (starts_with(bytes, format.magic))
      throw BadInput(fmt::format("this is {}; {}", format.name, format.way_in));
  }
}

// Gives UTF-16 text, in which Windows' tools often save it, as UTF-8.
class Utf16Text final : public ByteSource {
 public:
  explicit Utf16Text(std::unique_ptr<Lookahead> source)
      : source_(std::move(source)), converter_(source_->seen()[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE") {}

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override {
    while (text_.empty()) {
      std::string_view rest = source_->seen();
      const Converter::Stop stop = converter_.convert(rest, text_);
      source_->skip(source_->seen().size() - rest.size());
      if (!text_.empty()) break;
      if (stop == Converter::kBadCharacter || (source_->ended() && !rest.empty()))
        throw BadInput("the UTF-16 text is damaged, cut short, or joined to text in another encoding");
      if (source_->ended()) return 0;
      if (!source_->read_more(wait)) return std::nullopt;
    }
    const std::size_t size = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, size);
    return size;
  }

 private:
  std::unique_ptr<Lookahead> source_;
  Converter converter_;
  std::string text_;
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
  refuse_other_data(*decoded.bytes);
  if (const std::string_view mark = decoded.bytes->peek(2); mark == "\xFF\xFE" || mark == "\xFE\xFF")
    decoded = {std::make_unique<Lookahead>(std::make_unique<Utf16Text>(std::move(decoded.bytes))), false};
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
