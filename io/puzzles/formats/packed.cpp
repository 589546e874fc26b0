#include "io/puzzles/formats/packed.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <bit>
#include <cstring>

namespace platemaze::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "records and headers are copied as they lie");

constexpr char kVersion = 1;

__extension__ using Record = unsigned __int128;
constexpr Record kHasAnswer = Record{1} << kCubeCells;
constexpr std::size_t kLongestAnswer = 10;
constexpr unsigned kMoreBytes = 0x80;

struct [[gnu::packed]] BlockHeader {
  std::uint32_t checksum;  // of everything after it
  std::uint32_t count;
  std::uint32_t payload_size;
  std::uint64_t puzzles_before;
};

template <class Value>
Value read_raw(std::string_view bytes) {
  Value value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

std::uint32_t checksum_of(std::string_view block) {
  block.remove_prefix(sizeof BlockHeader::checksum);
  return libdeflate_crc32(0, block.data(), block.size());
}

// Removes an answer from the start of the bytes, if they start with a whole one.
std::optional<std::int64_t> take_answer_bytes(std::string_view& bytes) {
  std::uint64_t zigzag = 0;
  for (std::size_t i = 0; i < std::min(bytes.size(), kLongestAnswer); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    zigzag |= std::uint64_t{byte & ~kMoreBytes} << 7 * i;
    if (byte < kMoreBytes) {
      bytes.remove_prefix(i + 1);
      return static_cast<std::int64_t>(zigzag >> 1 ^ -(zigzag & 1));
    }
  }
  return std::nullopt;
}

// Takes all the records at once, if none has an answer.
std::size_t scan_bare_records(std::string_view& payload, std::size_t count, Tokens& tokens,
                              const Kernel& kernel) {
  if (count == 0 || payload.size() != count * sizeof(Record)) return 0;
  if (!kernel.unpack_cubes(payload.data(), count, tokens.room_for((count + 1) * kSide))) return 0;
  tokens.add_plates(count * kSide, kWholePuzzle);
  tokens.line += count;
  payload = {};
  return count;
}

bool scan_record(std::string_view& payload, Tokens& tokens, const Kernel& kernel) {
  if (payload.size() < sizeof(Record)) return false;
  const auto record = read_raw<Record>(payload);
  kernel.unpack_cubes(payload.data(), 1, tokens.room_for(std::size_t{2} * kSide));
  payload.remove_prefix(sizeof record);
  const auto answer = (record & kHasAnswer) != 0 ? take_answer_bytes(payload) : std::nullopt;
  if (record >> kCubeCells != (answer ? 1 : 0)) return false;
  tokens.add_plates(kSide, kWholePuzzle);
  if (answer) tokens.add(Token::kClaim, *answer);
  ++tokens.line;
  return true;
}

void scan_packed_block(std::string_view block, Tokens& tokens, const ReadOptions& options) {
  const auto header = read_raw<BlockHeader>(block);
  if (header.checksum != checksum_of(block) || header.count > kPuzzlesInBlock) {
    return tokens.add_broken("the packed data is corrupt: a block fails its checksum");
  }
  scan_packed_records(block.substr(sizeof header), header.count, tokens, *options.kernel);
}

void scan_framed_block(std::string_view bytes, Tokens& tokens, const ReadOptions& options) {
  if (bytes.size() > kPackedMagic.size() && bytes.starts_with(kPackedMagic))
    bytes.remove_prefix(kPackedMagic.size() + 1);
  while (bytes.size() >= sizeof(BlockHeader) && !tokens.is_broken()) {
    const std::string_view block =
        bytes.substr(0, sizeof(BlockHeader) + read_raw<BlockHeader>(bytes).payload_size);
    scan_packed_block(block, tokens, options);
    bytes.remove_prefix(block.size());
  }
}

class PackedSplitter final : public BinarySplitter {
 public:
  std::size_t split_by_headers(Peek peek, std::size_t available, bool is_all, std::size_t enough,
                               Chunk& chunk) override {
    std::size_t taken = 0;
    while (chunk.broken.empty()) {
      if (taken >= enough && taken < available) return taken;
      const std::string_view start = peek(taken, sizeof(BlockHeader));
      const bool is_block = in_stream_;
      const std::size_t size =
          is_block ? take_block(start, available - taken, chunk) : take_header(start, chunk);
      if (size == 0) break;
      if (is_block) chunk.pieces.push_back({scan_packed_block, taken, taken + size});
      taken += size;
    }
    if (is_all && chunk.broken.empty() && (in_stream_ || taken < available)) {
      chunk.broken = "the packed data is cut short";
    }
    return taken;
  }

  Skipped skip(Peek peek, std::size_t file_size, std::uint64_t most) override {
    Skipped skipped = leap(peek, file_size, most);
    for (Chunk chunk; skipped.bytes < file_size;) {
      PackedSplitter next = *this;
      const std::string_view start = peek(skipped.bytes, sizeof(BlockHeader));
      const std::size_t size = in_stream_ ? next.take_block(start, file_size - skipped.bytes, chunk)
                                          : next.take_header(start, chunk);
      const std::uint64_t count = in_stream_ ? next.puzzles_ - puzzles_ : 0;
      const bool is_cut_short = next.in_stream_ && skipped.bytes + size == file_size;
      if (size == 0 || !chunk.broken.empty() || is_cut_short || count > most - skipped.puzzles) break;
      skipped = {skipped.bytes + size, skipped.puzzles + count};
      *this = next;
    }
    return skipped;
  }

 private:
  // No stream of so many puzzles is smaller than one with full blocks and no answers. So a file of just that
  // size is one such stream, and the place of each block can be worked out.
  Skipped leap(Peek peek, std::size_t file_size, std::uint64_t most) {
    constexpr std::size_t kStart = kPackedMagic.size() + 1;
    const auto size_of = [](std::uint64_t puzzles) {
      return kStart + (puzzles + kPuzzlesInBlock - 1) / kPuzzlesInBlock * sizeof(BlockHeader) +
             puzzles * sizeof(Record);
    };
    const auto header_at = [&](std::size_t offset) {
      return read_raw<BlockHeader>(peek(offset, sizeof(BlockHeader)));
    };
    if (file_size < size_of(1) || peek(0, kStart) != std::string(kPackedMagic) + kVersion) return {};
    const BlockHeader last = header_at(file_size - sizeof last);
    const std::uint64_t total = last.puzzles_before;
    if (last.count != 0 || total > file_size || size_of(total) + sizeof last != file_size) return {};
    const std::uint64_t puzzles = most >= total ? total : most - most % kPuzzlesInBlock;
    if (header_at(size_of(puzzles)).puzzles_before != puzzles) return {};
    in_stream_ = true;
    puzzles_ = puzzles;
    return {size_of(puzzles), puzzles};
  }

  std::size_t take_header(std::string_view rest, Chunk& chunk) {
    if (rest.size() <= kPackedMagic.size()) return 0;
    const auto version = static_cast<unsigned char>(rest[kPackedMagic.size()]);
    if (!rest.starts_with(kPackedMagic)) {
      chunk.broken = "expected the start of a packed stream, and found other data";
    } else if (version != kVersion) {
      chunk.broken = fmt::format(
          "packed format version {} is unknown; the file is corrupt or needs a newer platemaze", version);
    }
    in_stream_ = true;
    puzzles_ = 0;
    return kPackedMagic.size() + 1;
  }

  std::size_t take_block(std::string_view start, std::size_t available, Chunk& chunk) {
    if (start.size() < sizeof(BlockHeader)) return 0;
    const auto header = read_raw<BlockHeader>(start);
    if (header.count > kPuzzlesInBlock ||
        header.payload_size > header.count * (sizeof(Record) + kLongestAnswer) ||
        header.puzzles_before != puzzles_) {
      chunk.broken = "the packed data is corrupt: a block is damaged, missing or out of order";
      return 0;
    }
    const std::size_t size = sizeof header + header.payload_size;
    if (available < size) return 0;
    puzzles_ += header.count;
    in_stream_ = header.count > 0;
    return size;
  }

  bool in_stream_ = false;
  std::uint64_t puzzles_ = 0;  // in this stream
};

template <class Value>
void append_raw(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// An answer is zigzag LEB128: a byte for any true answer, and room for any claimed one.
void append_answer(std::string& bytes, std::int64_t answer) {
  std::uint64_t rest = static_cast<std::uint64_t>(answer) << 1 ^ static_cast<std::uint64_t>(answer >> 63);
  for (; rest >= kMoreBytes; rest >>= 7) bytes += static_cast<char>(rest | kMoreBytes);
  bytes += static_cast<char>(rest);
}

// Closes up the rows of two plates at once.
constexpr std::uint64_t dense_pair(Plate first, Plate second) {
  const auto rows = [](std::uint64_t wanted) { return wanted | wanted << 32; };
  std::uint64_t both = first | std::uint64_t{second} << 32;
  both = (both & rows(0x1F01F01F)) | (both & rows(0x007C07C0)) >> 1;
  both = (both & rows(0x3FF)) | (both & rows(0x3FF000)) >> 2 | (both & rows(0x1F000000)) >> 4;
  return (both & UINT32_MAX) | both >> 32 << kPlateCells;
}

constexpr Record record_of(const Puzzle& puzzle) {
  const auto& plates = puzzle.plates;
  return dense_pair(plates[0], plates[1]) | Record{dense_pair(plates[2], plates[3])} << 2 * kPlateCells |
         Record{dense_pair(plates[4], 0)} << 4 * kPlateCells;
}

void append_packed_record(std::string& records, const Puzzle& puzzle, std::optional<std::int64_t> answer) {
  append_raw(records, record_of(puzzle) | (answer ? kHasAnswer : 0));
  if (answer) append_answer(records, *answer);
}

void append_packed_records(std::string& records, std::span<const Puzzle> puzzles) {
  const std::size_t start = records.size();
  records.resize(start + puzzles.size() * sizeof(Record));
  char* out = &records[start];
  for (const Puzzle& puzzle : puzzles) {
    const Record record = record_of(puzzle);
    std::memcpy(out, &record, sizeof record);
    out += sizeof record;
  }
}

// The first block comes after the stream's header, and the last before its end.
void frame_packed_block(std::string& records, BlockPlace place) {
  const auto add_header = [&](std::size_t start, std::uint32_t count, std::uint64_t before) {
    const BlockHeader header = {0, count, static_cast<std::uint32_t>(records.size() - start), before};
    records.insert(start, reinterpret_cast<const char*>(&header), sizeof header);
    const std::uint32_t checksum = checksum_of(std::string_view(records).substr(start));
    std::memcpy(&records[start], &checksum, sizeof checksum);
  };
  if (place.count > 0) add_header(0, place.count, place.before);
  // An empty block ends the stream.
  if (place.is_last) add_header(records.size(), 0, place.before + place.count);
  if (place.before == 0) records.insert(0, std::string(kPackedMagic) + kVersion);
}

}  // namespace

constexpr Format kPackedFormat = {.name = "packed",
                                  .magic = kPackedMagic,
                                  .make_splitter = make_splitter_of<PackedSplitter>,
                                  .largest_range = 64 << 10,
                                  .append = append_packed_record,
                                  .append_many = append_packed_records,
                                  .frame_block = frame_packed_block,
                                  .scan_block = scan_framed_block};

void scan_packed_records(std::string_view payload, std::size_t count, Tokens& tokens, const Kernel& kernel) {
  count -= scan_bare_records(payload, count, tokens, kernel);
  while (count > 0 && scan_record(payload, tokens, kernel)) --count;
  if (count > 0 || !payload.empty()) {
    tokens.add_broken("the packed data is corrupt: a block's records are malformed");
  }
}

}  // namespace platemaze::internal
