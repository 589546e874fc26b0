#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/parse/chunk.h"

// The `packed` format, which docs/formats.md gives to the byte.
namespace platemaze::internal {

constexpr std::string_view kPackedMagic = "\x89PMZ\r\n\x1a";

void append_packed_record(std::string& records, const Puzzle& puzzle, std::optional<std::int64_t> answer);

// Frames records as a packed stream. Blocks have a fixed number of records, so the bytes do not depend
// on how the records were handed over.
class PackedFramer {
 public:
  void add(std::string_view records, std::string& out);
  void finish(std::string& out);

 private:
  void write_block(std::string& out);

  std::string payload_;
  std::uint32_t count_ = 0;
  std::uint64_t written_ = 0;
};

class PackedSplitter final : public Splitter {
 public:
  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;

 private:
  std::size_t take_header(std::string_view rest, Chunk& chunk);
  std::size_t take_block(std::string_view rest, Chunk& chunk);

  bool in_stream_ = false;
  std::uint64_t puzzles_ = 0;  // in this stream
};

void scan_packed_block(std::string_view block, Tokens& tokens);
void scan_packed_records(std::string_view payload, std::size_t count, Tokens& tokens);

}  // namespace platemaze::internal
