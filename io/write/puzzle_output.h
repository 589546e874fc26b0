#pragma once

#include <string>

#include "io/system/output.h"
#include "io/text/errors.h"
#include "io/write/packed.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {

// Takes what append_puzzle() made, in order, and frames it if the format is `packed`.
class PuzzleOutput {
 public:
  PuzzleOutput(Output& output, PuzzleFormat format)
      : output_(output), is_packed_(format == PuzzleFormat::kPacked) {
    if (is_packed_ && output.is_terminal())
      throw BadInput("packed data is binary; give -o FILE or redirect the output");
  }

  void write(std::string_view puzzles) {
    if (!is_packed_) return output_.write(puzzles);
    std::string framed;
    framer_.add(puzzles, framed);
    output_.write(framed);
  }

  void commit() {
    std::string framed;
    if (is_packed_) framer_.finish(framed);
    output_.write(framed);
    output_.commit();
  }

 private:
  Output& output_;
  bool is_packed_;
  PackedFramer framer_;
};

inline void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles) {
  Output output(path);
  for (const Puzzle& puzzle : puzzles) output.write(judge_text(puzzle));
  output.commit();
}

}  // namespace platemaze::internal
