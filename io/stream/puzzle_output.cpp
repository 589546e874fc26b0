#include "io/stream/puzzle_output.h"

#include "io/formats/puzzle_text.h"
#include "io/text/errors.h"

namespace platemaze::internal {

PuzzleOutput::PuzzleOutput(Output& output, const Format& format, std::optional<std::uint64_t> count)
    : output_(output), format_(format), is_counted_(count.has_value()) {
  if (format.is_binary() && output.is_terminal())
    throw BadInput("that format is binary; give -o FILE or redirect the output");
  if (format.make_framer != nullptr) framer_ = format.make_framer();
  if (format.header_for == nullptr) return;
  if (count || output.can_rewrite()) {
    output.write(format.header_for(count.value_or(0)));
  } else {
    spool_.emplace();
  }
}

void PuzzleOutput::write(std::string_view puzzles) {
  bytes_ += puzzles.size();
  if (spool_) return spool_->write(puzzles);
  if (!framer_) return output_.write(puzzles);
  framed_.clear();
  framer_->add(puzzles, framed_);
  output_.write(framed_);
}

void PuzzleOutput::commit() {
  if (framer_) {
    std::string framed;
    framer_->finish(framed);
    output_.write(framed);
  } else if (spool_) {
    output_.write(format_.header_for(bytes_ / format_.record_size));
    for (Lookahead spooled(spool_->finish()); !spooled.ended(); spooled.skip(spooled.seen().size())) {
      spooled.look_further(Wait::kForever);
      output_.write(spooled.seen());
    }
  } else if (format_.header_for != nullptr && !is_counted_) {
    output_.rewrite_start(format_.header_for(bytes_ / format_.record_size));
  }
  output_.commit();
}

void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles) {
  Output output(path);
  for (const Puzzle& puzzle : puzzles) output.write(judge_text(puzzle));
  output.commit();
}

}  // namespace platemaze::internal
