#pragma once

#include "io/puzzles/formats/format.h"

// The `packed` format, which docs/formats.md gives to the byte.
namespace platemaze::internal {

constexpr std::string_view kPackedMagic = "\x89PMZ\r\n\x1a";

// The records of one block, behind its checksum.
void scan_packed_records(std::string_view payload, std::size_t count, Tokens& tokens,
                         const Kernel& kernel = best_kernel());

}  // namespace platemaze::internal
