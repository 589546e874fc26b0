#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/formats/format.h"

namespace platemaze::internal {

void append_packed_record(std::string& records, const Puzzle& puzzle, std::optional<std::int64_t> answer);
// With no answers.
void append_packed_records(std::string& records, std::span<const Puzzle> puzzles);

// Frames records as a packed stream. Blocks have a fixed number of records, so the bytes do not depend
// on how the records were handed over.
class PackedFramer final : public Framer {
 public:
  void add(std::string_view records, std::string& out) override;
  void finish(std::string& out) override;

 private:
  void write_block(std::string& out);

  std::string payload_;
  std::uint32_t count_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace platemaze::internal
