#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/os/files/byte_source.h"

namespace platemaze::internal {

enum class Compression { kGzip, kZstd };

std::optional<Compression> compression_of_data(std::string_view first_four_bytes);
std::optional<Compression> compression_of_name(std::string_view path);

// Joined members read as one, even if some are gzip and some zstd. A zstd window, which is held in
// memory, may have up to 2 to the power `window_bits` bytes.
std::unique_ptr<ByteSource> decompress(std::unique_ptr<Lookahead> source, Compression compression,
                                       int window_bits);

}  // namespace platemaze::internal
