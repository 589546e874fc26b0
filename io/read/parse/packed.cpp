#include "io/read/parse/packed.h"

#include <fmt/format.h>
#include <zlib.h>

namespace platemaze::internal {
namespace packed {

std::uint32_t checksum_of(std::string_view block) {
  block.remove_prefix(sizeof BlockHeader::checksum);
  return crc32_z(0, reinterpret_cast<const Bytef*>(block.data()), block.size());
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

}  // namespace packed

namespace {

using namespace packed;

bool scan_record(std::string_view& payload, Tokens& tokens) {
  if (payload.size() < sizeof(Record)) return false;
  const auto record = read_raw<Record>(payload);
  payload.remove_prefix(sizeof record);
  const auto answer = (record & kHasAnswer) != 0 ? take_answer_bytes(payload) : std::nullopt;
  if (record >> kCubeCells != (answer ? 1 : 0)) return false;
  Row* rows = tokens.room_for(kPuzzleRows);
#pragma GCC unroll 25
  for (int i = 0; i < kPuzzleRows; ++i) rows[i] = static_cast<Row>(record >> kSide * i & kFirstRow);
  tokens.add_rows(kPuzzleRows, kWholePuzzle);
  if (answer) tokens.add_claim(*answer);
  ++tokens.line;
  return true;
}

}  // namespace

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
    if (is_block) chunk.pieces.push_back({Chunk::Piece::kPackedBlock, taken, taken + size});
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
