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

void PackedFramer::add(std::string_view records, std::string& out) {
  while (!records.empty()) {
    std::string_view rest = records;
    std::uint32_t count = count_;
    for (; !rest.empty() && count < kRecordsPerBlock; ++count) {
      const bool has_answer = (read_raw<Record>(rest) & kHasAnswer) != 0;
      rest.remove_prefix(sizeof(Record));
      if (has_answer) take_answer_bytes(rest);
    }
    payload_ += records.substr(0, records.size() - rest.size());
    records = rest;
    count_ = count;
    if (count_ == kRecordsPerBlock) write_block(out);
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

}  // namespace platemaze::internal
