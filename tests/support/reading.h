#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/base/os/files/byte_source.h"
#include "io/puzzles/formats/assembler.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {

// Everything that the reader makes of an input.
struct Reading {
  std::vector<Puzzle> puzzles;
  std::vector<Claim> claims;
  std::vector<Damage> damaged;
  std::optional<Damage> fatal;
  PassedOver passed_over;

  void add(Batch& batch);
  friend bool operator==(const Reading&, const Reading&) = default;
};

// Gives bytes as a pipe would, at most `piece` at a time.
std::unique_ptr<ByteSource> trickle(std::string_view bytes, std::size_t piece);

// Reads bytes as a pipe would bring them, at most `piece` at a time.
Reading read_in_pieces(std::string_view bytes, std::size_t piece, ReadOptions options = {},
                       const Format* format = nullptr);

// For fuzzers: aborts unless every way of cutting the bytes, and either path, reads them alike.
void require_one_reading(std::string_view bytes, const Format* format);

}  // namespace platemaze::internal
