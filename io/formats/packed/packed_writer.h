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

// The first block comes after the stream's header, and the last before its end.
void frame_packed_block(std::string& records, BlockPlace place);

}  // namespace platemaze::internal
