#include "io/write/packed.h"

#include <cstring>

#include "io/read/parse/packed.h"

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

}  // namespace platemaze::internal
