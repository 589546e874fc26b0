#include "io/formats/packed/packed_writer.h"

#include <cstring>

#include "io/formats/packed/packed.h"

namespace platemaze::internal {
namespace {

using namespace packed;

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

}  // namespace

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

}  // namespace platemaze::internal
