#include "io/stream/puzzle_output.h"

#include "io/formats/npy/npy_header.h"
#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

std::string npy_header_for_count(std::uint64_t puzzles) {
  return npy_header_for({.type = "|u1", .puzzles = puzzles, .puzzle_shape = {kSide, kSide, kSide}});
}

}  // namespace

PuzzleOutput::PuzzleOutput(Output& output, PuzzleFormat format, std::optional<std::uint64_t> count)
    : output_(output), format_(format), is_counted_(count.has_value()) {
  if ((format == PuzzleFormat::kPacked || format == PuzzleFormat::kNpy) && output.is_terminal()) {
    throw BadInput("that format is binary; give -o FILE or redirect the output");
  }
  if (format != PuzzleFormat::kNpy) return;
  if (count || output.can_rewrite()) {
    output.write(npy_header_for_count(count.value_or(0)));
  } else {
    spool_.emplace();
  }
}

void PuzzleOutput::write(std::string_view puzzles) {
  bytes_ += puzzles.size();
  if (spool_) return spool_->write(puzzles);
  if (format_ != PuzzleFormat::kPacked) return output_.write(puzzles);
  framed_.clear();
  framer_.add(puzzles, framed_);
  output_.write(framed_);
}

void PuzzleOutput::commit() {
  if (format_ == PuzzleFormat::kPacked) {
    std::string framed;
    framer_.finish(framed);
    output_.write(framed);
  } else if (spool_) {
    output_.write(npy_header_for_count(bytes_ / kCubeCells));
    for (Lookahead spooled(spool_->finish()); !spooled.ended(); spooled.skip(spooled.seen().size())) {
      spooled.look_further(Wait::kForever);
      output_.write(spooled.seen());
    }
  } else if (format_ == PuzzleFormat::kNpy && !is_counted_) {
    output_.rewrite_start(npy_header_for_count(bytes_ / kCubeCells));
  }
  output_.commit();
}

void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles) {
  Output output(path);
  for (const Puzzle& puzzle : puzzles) output.write(judge_text(puzzle));
  output.commit();
}

}  // namespace platemaze::internal
