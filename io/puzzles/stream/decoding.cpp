#include "io/puzzles/stream/decoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/base/os/files/temporary_files.h"
#include "io/base/text/encoding.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/npy.h"
#include "io/puzzles/stream/compression.h"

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

Decoded decode(std::shared_ptr<ByteSource> source) {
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

namespace {

class FortranSlices final : public ByteSource {
 public:
  FortranSlices(std::shared_ptr<const InputFile> file, NpyArray array, std::uint64_t data_begin)
      : file_(std::move(file)),
        array_(std::move(array)),
        data_begin_(data_begin),
        after_(data_begin + array_.puzzles * array_.puzzle_size()) {
    if (after_ > *file_->size()) throw BadInput("the .npy data is cut short");
  }

  std::optional<std::size_t> read(std::span<char> buffer, Wait /*wait*/) override {
    if (unread_.empty() && done_ < array_.puzzles) make_slice();
    if (!unread_.empty()) {
      const std::size_t size = unread_.copy(buffer.data(), buffer.size());
      unread_.remove_prefix(size);
      return size;
    }
    const std::size_t size = std::min<std::uint64_t>(buffer.size(), *file_->size() - after_);
    file_->read_at(after_, buffer.first(size));
    after_ += size;
    return size;
  }

 private:
  void make_slice() {
    constexpr std::uint64_t kBytesOfEachCell = 8 << 10;
    NpyArray slice = array_;
    slice.puzzles = std::min(array_.puzzles - done_, kBytesOfEachCell / array_.cell_size);
    const std::size_t run = slice.puzzles * array_.cell_size;
    slice_ = npy_header_for(slice);
    for (int cell = 0; cell < kCubeCells; ++cell) {
      slice_.resize(slice_.size() + run);
      file_->read_at(data_begin_ + (cell * array_.puzzles + done_) * array_.cell_size,
                     std::span(slice_).last(run));
    }
    done_ += slice.puzzles;
    unread_ = slice_;
  }

  std::shared_ptr<const InputFile> file_;
  NpyArray array_;
  std::uint64_t data_begin_;
  std::uint64_t after_;  // whatever follows the array is passed on from here
  std::uint64_t done_ = 0;
  std::string slice_;
  std::string_view unread_;
};

}  // namespace

std::unique_ptr<Lookahead> in_fortran_slices(std::unique_ptr<Lookahead> bytes,
                                             std::shared_ptr<const InputFile> file) {
  const auto header_size = npy_header_size(bytes->peek(kEnoughForNpyHeaderSize));
  if (!header_size || bytes->peek(*header_size).size() < *header_size) return bytes;
  NpyArray array = parse_npy_header(bytes->peek(*header_size));
  if (!array.is_fortran_order || array.puzzles * array.puzzle_size() <= kLargestFortranArray) return bytes;
  if (!file) {
    Spool spool;
    for (; !bytes->ended() || !bytes->seen().empty(); bytes->read_more(Wait::kForever)) {
      spool.write(bytes->seen());
      bytes->skip(bytes->seen().size());
    }
    file = spool.finish();
  }
  return std::make_unique<Lookahead>(
      std::make_unique<FortranSlices>(std::move(file), std::move(array), *header_size));
}

}  // namespace platemaze::internal
