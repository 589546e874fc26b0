#pragma once

#include <memory>

#include "io/os/files/byte_source.h"

namespace platemaze::internal {

struct Decoded {
  std::unique_ptr<Lookahead> bytes;
  bool unchanged;  // there was nothing to undo
};

// Undoes gzip, zstd and UTF-16, going by the first bytes, for which it waits. Throws BadInput for an archive
// or another kind of compression.
Decoded decode(std::unique_ptr<ByteSource> source);

// A whole file, decoded. Throws BadInput if it is larger than the limit.
std::string read_text_file(const std::string& path, std::size_t limit);

}  // namespace platemaze::internal
