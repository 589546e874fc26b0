#pragma once

#include <memory>

#include "io/os/files/byte_source.h"

// UTF-16 and UTF-32, in which Windows' tools often save text.
namespace platemaze::internal {

struct WideEncoding {
  const char* name;  // as iconv has it
  std::string_view mark;
  bool big_endian;
};

// From an input's first four bytes. Null for any other encoding.
const WideEncoding* wide_encoding_of(std::string_view start);

// The same text in UTF-8.
std::unique_ptr<ByteSource> narrowed(std::unique_ptr<Lookahead> source, const WideEncoding& encoding);

}  // namespace platemaze::internal
