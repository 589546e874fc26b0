#include "io/puzzles/stream/file_ranges.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "io/base/text/errors.h"
#include "io/base/text/strings.h"
#include "io/puzzles/stream/compression.h"

namespace platemaze::internal {
namespace {

// The first position from `at` on that follows a line end, if the text is long enough to tell.
std::optional<std::size_t> line_start_from(std::string_view text, std::size_t at, bool text_is_all) {
  const std::size_t end = find_line_end(text, at - 1);
  const std::size_t start = end + line_end_size(text.substr(end));
  return start < text.size() || text_is_all ? std::optional(start) : std::nullopt;
}

// The lines that start in [begin, end).
std::string_view read_lines(const InputFile& file, std::uint64_t begin, std::uint64_t end,
                            ReadBuffer& buffer) {
  constexpr std::size_t kUsualOverhang = 512;
  constexpr std::size_t kLongestOverhang = kLongestLine + sizeof "\r\n";
  const std::uint64_t origin = begin - std::min<std::uint64_t>(begin, 1);
  const std::uint64_t available = *file.size() - origin;

  std::string_view text;
  std::optional<std::size_t> last;
  for (std::size_t overhang = kUsualOverhang; !last; overhang *= 8) {
    text = file.read_at(
        origin, std::min<std::uint64_t>(end - origin + std::min(overhang, kLongestOverhang), available),
        buffer);
    last = line_start_from(text, end - origin, text.size() == available);
    // The scanner refuses a line that is too long, and needs no more of it than this.
    if (!last && overhang >= kLongestOverhang) last = text.size();
  }
  const std::size_t first = begin == 0 ? 0 : *line_start_from(text, begin - origin, true);
  return first < *last ? text.substr(first, *last - first) : "";
}

std::unique_ptr<BinarySplitter> binary_splitter_for(const Format& format) {
  return std::unique_ptr<BinarySplitter>(
      format.is_binary() ? static_cast<BinarySplitter*>(format.make_splitter({}, {}).release()) : nullptr);
}

// For a file that is not compressed. A range of text holds the lines that start within it, so it can be cut
// anywhere.
class FileRanges final : public Ranges {
 public:
  FileRanges(std::shared_ptr<const InputFile> file, const Format& format, Scanner line_scanner)
      : Ranges(std::move(file), std::move(line_scanner)),
        format_(&format),
        splitter_(binary_splitter_for(format)) {}

  std::uint64_t skip(std::uint64_t most) override {
    if (!splitter_) return 0;
    const auto skipped = splitter_->skip(std::bind_front(&FileRanges::peek, this), *file_->size(), most);
    // A file with no puzzles is an error, which only reading it reports.
    if (skipped.puzzles == 0) splitter_ = binary_splitter_for(*format_);
    position_ = skipped.puzzles == 0 ? 0 : skipped.bytes;
    return skipped.puzzles;
  }

  FileRange next(std::size_t size, Chunk& chunk) override {
    const std::uint64_t begin = position_;
    const std::uint64_t left = *file_->size() - begin;
    const auto peek = std::bind_front(&FileRanges::peek, this);
    chunk.reset(format_->is_binary());
    if (!splitter_) chunk.pieces.push_back({scanner_, 0, 0});
    const std::uint64_t end = begin + (splitter_ ? splitter_->split_by_headers(peek, left, true, size, chunk)
                                                 : std::min<std::uint64_t>(size, left));
    position_ = chunk.broken.empty() ? end : *file_->size();
    return {file_, begin, std::min(end, *file_->size())};
  }

 private:
  std::string_view peek(std::size_t offset, std::size_t most) {
    offset += position_;
    return file_->read_at(offset, std::min<std::uint64_t>(most, *file_->size() - offset), header_);
  }

  const Format* format_;
  std::unique_ptr<BinarySplitter> splitter_;  // none for text
  ReadBuffer header_;
};

// Tiles a compressed file of ours with its frames, which any thread can then decompress and scan.
class FrameRanges final : public Ranges {
 public:
  FrameRanges(std::shared_ptr<const InputFile> file, Scanner scanner)
      : Ranges(std::move(file), std::move(scanner)) {}

  // Whether the file is nothing but whole frames of puzzles, in order. Any other is for a Decompressor, which
  // also says what is wrong with it.
  bool can_tile() {
    FrameOrder order;
    std::uint64_t offset = 0;
    while (offset < *file_->size()) {
      const auto label = label_at(offset);
      if (!label || !label->is_of_puzzles || !order.take(label)) return false;
      offset += label->size;
    }
    return offset == *file_->size() && order.is_whole() && scanner_;
  }

  std::uint64_t skip(std::uint64_t most) override {
    std::uint64_t skipped = 0;
    for (std::optional<FrameLabel> label;
         (label = label_at(position_)) && label->puzzles <= most - skipped;) {
      skipped += label->puzzles;
      position_ += label->size;
    }
    return skipped;
  }

  FileRange next(std::size_t /*size*/, Chunk& chunk) override {
    const std::uint64_t begin = position_;
    const auto label = label_at(begin);
    if (!label) throw SystemError("a compressed file changed while it was being read");
    position_ += label->size;
    const auto scan = [label = *label, scanner = scanner_](std::string_view frame, Tokens& tokens,
                                                           const ReadOptions& options) {
      thread_local ReadBuffer buffer;
      const std::span<char> data = buffer.room_for(0, label.data_size);
      try {
        unpack_frame(frame, data);
      } catch (const BadInput& error) {
        return tokens.add_broken(error.what());
      }
      scanner({data.data(), data.size()}, tokens, options);
    };
    chunk.reset(true);
    chunk.pieces.push_back({scan, 0, label->size});
    return {file_, begin, position_};
  }

 private:
  std::optional<FrameLabel> label_at(std::uint64_t offset) {
    return label_in(
        file_->read_at(offset, std::min<std::uint64_t>(kLongestLabel, *file_->size() - offset), label_));
  }

  ReadBuffer label_;
};

}  // namespace

void FileRange::scan(Chunk& chunk, Tokens& tokens, const ReadOptions& options) const {
  // This much stays in a core's own cache between the read and the scan, if each thread has one buffer.
  constexpr std::size_t kAtOnce = 256 << 10;
  thread_local ReadBuffer buffer;
  tokens.clear();
  if (chunk.is_binary) {
    chunk.bytes = file->read_at(begin, end - begin, buffer);
    return scan_more(chunk, tokens, options);
  }
  for (std::uint64_t at = begin; at < end && !tokens.is_broken(); at += kAtOnce) {
    chunk.bytes = read_lines(*file, at, std::min(at + kAtOnce, end), buffer);
    chunk.pieces[0].end = chunk.bytes.size();
    scan_more(chunk, tokens, options);
  }
}

std::unique_ptr<Ranges> ranges_of(const std::shared_ptr<const InputFile>& file, const Chunker& chunker) {
  const Format& format = chunker.format();
  if (chunker.can_read_ranges()) return std::make_unique<FileRanges>(file, format, chunker.line_scanner());
  if (file->size().value_or(0) == 0) return nullptr;
  auto frames =
      std::make_unique<FrameRanges>(file, format.is_binary() ? format.scan_block : chunker.line_scanner());
  return frames->can_tile() ? std::move(frames) : nullptr;
}

}  // namespace platemaze::internal
