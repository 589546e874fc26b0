#include "io/read/parse/packed.h"

#include <fmt/core.h>
#include <zlib.h>

#include <bit>
#include <cstring>

namespace platemaze::internal {
namespace {

static_assert(std::endian::native == std::endian::little, "records and headers are copied as they lie");

constexpr char kVersion = 1;
constexpr std::uint32_t kRecordsPerBlock = 4096;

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

template <class Value>
void append_raw(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::uint32_t checksum_of(std::string_view block) {
  block.remove_prefix(sizeof BlockHeader::checksum);
  return crc32_z(0, reinterpret_cast<const Bytef*>(block.data()), block.size());
}

// An answer is zigzag LEB128: a byte for any true answer, and room for any claimed one.
void append_answer(std::string& bytes, std::int64_t answer) {
  std::uint64_t rest = static_cast<std::uint64_t>(answer) << 1 ^ static_cast<std::uint64_t>(answer >> 63);
  for (; rest >= kMoreBytes; rest >>= 7) bytes += static_cast<char>(rest | kMoreBytes);
  bytes += static_cast<char>(rest);
}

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

bool scan_record(std::string_view& payload, Tokens& tokens) {
  if (payload.size() < sizeof(Record)) return false;
  const auto record = read_raw<Record>(payload);
  payload.remove_prefix(sizeof record);
  const auto answer = (record & kHasAnswer) != 0 ? take_answer_bytes(payload) : std::nullopt;
  if (record >> kCubeCells != (answer ? 1 : 0)) return false;
  Row* rows = tokens.room_for(kPuzzleRows);
#pragma GCC unroll 25
  for (int i = 0; i < kPuzzleRows; ++i) rows[i] = static_cast<Row>(record >> kSide * i & kFirstRow);
  tokens.add_rows(kPuzzleRows, {.rows_per_line = kPuzzleRows});
  if (answer) tokens.add_number(*answer);
  ++tokens.line;
  return true;
}

}  // namespace

void append_packed_record(std::string& records, const Puzzle& puzzle, std::optional<std::int64_t> answer) {
  Record record = answer ? kHasAnswer : 0;
#pragma GCC unroll 25
  for (int i = 0; i < kPuzzleRows; ++i)
    record |= Record{row_of(puzzle.plates[i / kSide], i % kSide)} << kSide * i;
  append_raw(records, record);
  if (answer) append_answer(records, *answer);
}

void PackedFramer::add(std::string_view records, std::string& out) {
  while (!records.empty()) {
    std::string_view rest = records.substr(sizeof(Record));
    if ((read_raw<Record>(records) & kHasAnswer) != 0) take_answer_bytes(rest);
    payload_ += records.substr(0, records.size() - rest.size());
    records = rest;
    if (++count_ == kRecordsPerBlock) write_block(out);
  }
}

void PackedFramer::finish(std::string& out) {
  if (count_ > 0) write_block(out);
  write_block(out);  // an empty block ends the stream
}

void PackedFramer::write_block(std::string& out) {
  if (written_ == 0) (out += kPackedMagic) += kVersion;
  const std::size_t start = out.size();
  append_raw(out, BlockHeader{0, count_, static_cast<std::uint32_t>(payload_.size()), written_});
  out += payload_;
  const std::uint32_t checksum = checksum_of(std::string_view(out).substr(start));
  std::memcpy(&out[start], &checksum, sizeof checksum);
  written_ += count_;
  count_ = 0;
  payload_.clear();
}

std::size_t PackedSplitter::take_header(std::string_view rest, Chunk& chunk) {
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

std::size_t PackedSplitter::take_block(std::string_view rest, Chunk& chunk) {
  if (rest.size() < sizeof(BlockHeader)) return 0;
  const auto header = read_raw<BlockHeader>(rest);
  if (header.count > kRecordsPerBlock ||
      header.payload_size > header.count * (sizeof(Record) + kLongestAnswer) ||
      header.puzzles_before != puzzles_) {
    chunk.broken = "the packed data is corrupt: a block is damaged, missing or out of order";
    return 0;
  }
  const std::size_t size = sizeof header + header.payload_size;
  if (rest.size() < size) return 0;
  puzzles_ += header.count;
  in_stream_ = header.count > 0;
  return size;
}

std::size_t PackedSplitter::split(std::string_view pending, bool is_all, Chunk& chunk) {
  std::size_t taken = 0;
  while (chunk.broken.empty()) {
    const bool is_block = in_stream_;
    const std::size_t size =
        is_block ? take_block(pending.substr(taken), chunk) : take_header(pending.substr(taken), chunk);
    if (size == 0) break;
    if (is_block) chunk.pieces.push_back({taken, taken + size});
    taken += size;
  }
  if (is_all && chunk.broken.empty() && (in_stream_ || taken < pending.size())) {
    chunk.broken = "the packed data is cut short";
  }
  return taken;
}

void scan_packed_block(std::string_view block, Tokens& tokens) {
  const auto header = read_raw<BlockHeader>(block);
  if (header.checksum != checksum_of(block)) {
    return tokens.add_broken("the packed data is corrupt: a block fails its checksum");
  }
  scan_packed_records(block.substr(sizeof header), header.count, tokens);
}

void scan_packed_records(std::string_view payload, std::size_t count, Tokens& tokens) {
  while (count > 0 && scan_record(payload, tokens)) --count;
  if (count > 0 || !payload.empty()) {
    tokens.add_broken("the packed data is corrupt: a block's records are malformed");
  }
}

}  // namespace platemaze::internal
