#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/formats/packed/packed_writer.h"
#include "io/formats/puzzle_text.h"
#include "io/os/files/spool.h"
#include "io/stream/output.h"

namespace platemaze::internal {

// Takes what append_puzzle() made, in order, and frames it if the format is binary.
class PuzzleOutput {
 public:
  // An `npy` file starts with the number of its puzzles. If that is not given, it is filled in at the end.
  // Where the output cannot be changed, as in a pipe, the puzzles wait in a temporary file until then.
  PuzzleOutput(Output& output, PuzzleFormat format, std::optional<std::uint64_t> count = std::nullopt);

  void write(std::string_view puzzles);
  void commit();

 private:
  Output& output_;
  PuzzleFormat format_;
  bool is_counted_;
  std::uint64_t bytes_ = 0;
  PackedFramer framer_;
  std::string framed_;
  std::optional<Spool> spool_;
};

void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles);

}  // namespace platemaze::internal
