#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "io/formats/chunk.h"
#include "io/formats/format.h"

// The `packed` format, which docs/formats.md gives to the byte.
namespace platemaze::internal {

constexpr std::string_view kPackedMagic = "\x89PMZ\r\n\x1a";

namespace packed {

static_assert(std::endian::native == std::endian::little, "records and headers are copied as they lie");

constexpr char kVersion = 1;
constexpr std::uint32_t kRecordsPerBlock = kPuzzlesInBlock;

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

std::uint32_t checksum_of(std::string_view block);

// Removes an answer from the start of the bytes, if they start with a whole one.
std::optional<std::int64_t> take_answer_bytes(std::string_view& bytes);

}  // namespace packed

class PackedSplitter final : public BinarySplitter {
 public:
  std::size_t split_by_headers(Peek peek, std::size_t available, bool is_all, std::size_t enough,
                               Chunk& chunk) override;
  Skipped skip(Peek peek, std::size_t file_size, std::uint64_t most) override;

 private:
  Skipped leap(Peek peek, std::size_t file_size, std::uint64_t most);
  std::size_t take_header(std::string_view rest, Chunk& chunk);
  std::size_t take_block(std::string_view start, std::size_t available, Chunk& chunk);

  bool in_stream_ = false;
  std::uint64_t puzzles_ = 0;  // in this stream
};

void scan_packed_block(std::string_view block, Tokens& tokens, const ReadOptions& options);
void scan_packed_records(std::string_view payload, std::size_t count, Tokens& tokens,
                         const Kernel& kernel = best_kernel());

}  // namespace platemaze::internal
